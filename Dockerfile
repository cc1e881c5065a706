FROM python:3.11-slim-bookworm

# libseccomp2 is the sandbox's; the others add PyPy, C, C++, Java, Rust and JavaScript.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libseccomp2 pypy3 g++ \
        default-jdk-headless rustc nodejs \
    && rm -rf /var/lib/apt/lists/*

COPY requirements/site.txt /tmp/site.txt
RUN pip install --no-cache-dir --require-hashes --no-deps -r /tmp/site.txt

COPY . /tmp/cairn
RUN pip install --no-cache-dir --no-deps /tmp/cairn \
    && rm -rf /tmp/cairn \
    # The base image has no bytecode, and every solution would compile its imports again.
    && python -m compileall -q -x '/(site-packages|lib2to3|test)/' /usr/local/lib/python3.11 \
    && useradd --uid 10001 --no-create-home --home-dir /data cairn \
    && install -d -o cairn -g cairn -m 700 /data /files

USER 10001
ENV CAIRN_DATA=/data
VOLUME /data
EXPOSE 8000
CMD ["cairn", "serve", "--host", "0.0.0.0"]
