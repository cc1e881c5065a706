# echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" > .env
# docker compose up --scale worker=2

x-confined: &confined
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-cairn: &cairn
  <<: *confined
  build: .
  init: true
  # For settings such as CAIRN_ALLOWED_HOSTS.
  env_file:
    - { path: .env, required: false }
  # These take precedence over env_file, so each is only a default for the same name in .env.
  environment:
    DATABASE_URL: ${DATABASE_URL:-postgres://cairn@postgres:5432/cairn}
    # Apart from the URL, so that any character may be in it.
    PGPASSWORD: ${PGPASSWORD:-${POSTGRES_PASSWORD}}
    REDIS_URL: ${REDIS_URL:-redis://redis:6379/0}
    # The one thing that workers share besides those two. It may be s3://BUCKET instead.
    CAIRN_FILES: ${CAIRN_FILES:-/files}
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  web:
    <<: *cairn
    command: [cairn, web, --host, 0.0.0.0, --port, "8000"]
    ports:
      - "8000:8000"
    volumes:
      - data:/data
      - files:/files
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      timeout: 5s
      start_period: 60s

  worker:
    <<: *cairn
    command: [cairn, worker]
    # Each has a /data of its own, for its caches.
    volumes:
      - files:/files
    healthcheck:
      test: [CMD, cairn, worker, --check]
      interval: 30s
      timeout: 15s
      start_period: 60s

  postgres:
    <<: *confined
    image: postgres:17-bookworm
    user: postgres
    environment:
      POSTGRES_USER: cairn
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in a file named .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: while it sets itself up, a temporary server answers on the socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, cairn]
      interval: 3s
      retries: 20

  redis:
    <<: *confined
    image: redis:7-bookworm
    user: redis
    # Its messages only wake workers, so there is nothing to save.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 3s
      retries: 20

volumes:
  data:
  files:
  postgres:
