from concurrent.futures import ThreadPoolExecutor

import pytest

from judge.infra import config, data_folder


@pytest.mark.parametrize("make", [data_folder.secret_key, data_folder.unguessable_folder])
def test_processes_that_start_at_once_agree_on_what_is_generated(tmp_path, make):
    for site in "ab":
        (tmp_path / site).mkdir()
    with ThreadPoolExecutor(8) as pool:
        (agreed,) = set(pool.map(make, [tmp_path / "a"] * 8))
    assert str(agreed)[-32:] != str(make(tmp_path / "b"))[-32:]


def test_two_file_stores_merged_by_hand_are_noticed(tmp_path):
    data_folder.unguessable_folder(tmp_path / "files")
    (tmp_path / "files" / ("0" * 32)).mkdir()
    with pytest.raises(config.ConfigError, match="holds 2"):
        data_folder.unguessable_folder(tmp_path / "files")


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ({"CAIRN_URL": "judge.example.org"}, "CAIRN_URL"),
        ({"CAIRN_URL": "https://example.org/judge"}, "no path"),
        ({"CAIRN_FILES": "ftp://files"}, "CAIRN_FILES"),
        ({"CAIRN_PROXIES": "nginx"}, "CAIRN_PROXIES"),
        ({"CAIRN_SIGNUP": "maybe"}, "CAIRN_SIGNUP"),
        ({"CAIRN_SIGNUP": "oidc"}, "needs CAIRN_OIDC_URL"),
        ({"CAIRN_OIDC_URL": "https://id.example.org"}, "CAIRN_OIDC_CLIENT_ID"),
        ({"CAIRN_METRICS_TOKEN": "short"}, "CAIRN_METRICS_TOKEN"),
        ({"EMAIL_URL": "smtp://user:hunter2@mail:port"}, "EMAIL_URL must"),
        ({"EMAIL_URL": "smtp://user:hunter2@mail:25"}, "needs CAIRN_URL"),
    ],
)
def test_a_bad_setting_is_named_and_no_password_is_repeated(monkeypatch, given, named):
    for name, value in given.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(config.ConfigError, match=named) as raised:
        config.read_config()
    assert "hunter2" not in str(raised.value)
