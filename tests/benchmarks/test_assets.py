import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from benchmarks.assets import Asset, provide, read_manifest
from relspacy.errors import RelspacyError

ASSET = Asset("tiny/data.txt", "owner/name", "abc", "a b.txt", hashlib.sha256(b"right").hexdigest())


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    served = tmp_path / "served/owner/name/abc"
    served.mkdir(parents=True)
    (served / "a b.txt").write_bytes(b"right")
    (served / "changed.txt").write_bytes(b"wrong")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_file_is_downloaded_once(tmp_path, host):
    provide(ASSET, tmp_path, host)
    provide(ASSET._replace(path="gone.txt"), tmp_path, host)
    assert (tmp_path / ASSET.file).read_bytes() == b"right"


@pytest.mark.parametrize(("path", "cause"), [("changed.txt", "SHA-256"), ("gone.txt", "404")])
def test_a_bad_download_is_an_error_and_leaves_no_file(tmp_path, host, path, cause):
    with pytest.raises(RelspacyError, match=cause):
        provide(ASSET._replace(path=path), tmp_path, host)
    assert not (tmp_path / ASSET.file).exists()


def test_a_changed_local_file_is_refused_and_kept(tmp_path, host):
    (tmp_path / "tiny").mkdir()
    (tmp_path / ASSET.file).write_bytes(b"mine")
    with pytest.raises(RelspacyError, match="SHA-256"):
        provide(ASSET, tmp_path, host)
    assert (tmp_path / ASSET.file).read_bytes() == b"mine"


def test_every_address_is_pinned_to_a_commit():
    assert {(len(asset.commit), len(asset.sha256)) for asset in read_manifest()} == {(40, 64)}
    assert {asset.corpus for asset in read_manifest(["docred"])} == {"docred"}
    with pytest.raises(RelspacyError, match="'dokred' is not one of"):
        read_manifest(["dokred"])
