"""nginx in front of a site, with TLS."""

import re

from tests.support import needs
from tests.support.services import certify, running
from tests.support.site import CHECKOUT


def nginx_config(folder, port, site):
    """The one in the manual."""
    server = re.search(r"```nginx\n(.*?)```", (CHECKOUT / "docs/operating.md").read_text(), re.S)[1]
    own = {
        "443": f"127.0.0.1:{port}",
        "http://127.0.0.1:8000": site.url,
        "/etc/ssl/judge": f"{folder}/judge",
    }
    server = re.sub("|".join(own), lambda found: own[found[0]], server)
    paths = "".join(
        f"{each}_temp_path {folder}/{each};"
        for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    return f"{main} http {{ access_log off; {paths} {server} }}"


def nginx(folder, port, site):
    program = needs.program("nginx", "/usr/sbin/nginx")
    certify(folder, "judge")
    (folder / "nginx.conf").write_text(nginx_config(folder, port, site))
    return running([program, "-e", "stderr", "-c", folder / "nginx.conf"], port)
