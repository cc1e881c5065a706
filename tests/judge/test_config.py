from concurrent.futures import ThreadPoolExecutor

import pytest

from judge import config


@pytest.mark.parametrize("make", [config.secret_key, config.unguessable_folder])
def test_processes_that_start_at_once_agree_on_what_is_generated(tmp_path, make):
    for site in "ab":
        (tmp_path / site).mkdir()
    with ThreadPoolExecutor(8) as pool:
        (agreed,) = set(pool.map(make, [tmp_path / "a"] * 8))
    assert str(agreed)[-32:] != str(make(tmp_path / "b"))[-32:]


def test_two_file_stores_merged_by_hand_are_noticed(tmp_path):
    config.unguessable_folder(tmp_path / "files")
    (tmp_path / "files" / ("0" * 32)).mkdir()
    with pytest.raises(config.ConfigError, match="holds 2"):
        config.unguessable_folder(tmp_path / "files")
