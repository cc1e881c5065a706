import pytest

from grader.sandbox.folder import Link, SandboxFolder


def test_a_file_is_never_written_through_a_link_of_its_name(host, request, capfd):
    folder = SandboxFolder(host.interpreter, None)
    request.addfinalizer(folder.remove)
    with pytest.raises(FileExistsError):
        folder.place([("a", Link.STDOUT), ("a", b"text")])
    assert capfd.readouterr().out == ""
