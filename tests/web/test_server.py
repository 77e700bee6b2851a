"""What the server tells, and to whom."""

import errno
import re
import socket
import subprocess
import sys
import time
from pathlib import Path

import ifaddr
import pytest
from PIL import Image

from tests.support.browser import ask, until
from tracker.campaign.actions import handouts, history, sessions
from tracker.cli import main
from tracker.errors import Refused
from tracker.reports.rendering import render
from tracker.storage import pictures
from tracker.web.address import key_of, network_hosts, renew_key
from tracker.web.server import PortInUse, listen


def root_of(address):
    return address.rsplit("/", 2)[0]


@pytest.mark.parametrize(
    "wanted", ["/", "/page.css", "/part/table", "/aaaaaaaa/", "/%C3%B1/part/kid"]
)
def test_without_the_key_it_tells_nothing(address, wanted):
    answer = ask(root_of(address) + wanted)
    assert answer.status == 404
    assert answer.body == "".join(render("wrong_address.html")).encode()


def test_the_key_may_be_typed_in_capitals_and_without_its_slash(address, path):
    answer = ask(f"{root_of(address)}/{key_of(path).upper()}")
    assert answer.headers["Location"] == f"/{key_of(path)}/"


def test_guessing_is_slowed_but_a_page_with_the_old_key_is_no_guesser(address):
    for _again in range(20):
        ask(f"{root_of(address)}/oldoldol/part/table")
    assert ask(address).status == 200
    for guess in range(10):
        ask(f"{root_of(address)}/{guess}/", **{"X-Forwarded-For": f"10.0.0.{guess}"})
    assert ask(address).status == 429


@pytest.mark.parametrize(
    "wanted",
    ["../campaign.json", "picture/../campaign.json", "picture/..%2Fcampaign.json", "live.html"],
)
def test_it_serves_no_other_file(address, wanted):
    assert ask(address + wanted).status == 404


def test_it_only_reads(address, path):
    before = path.read_bytes()
    assert {ask(address, method).status for method in ("POST", "PUT", "DELETE")} == {405}
    assert path.read_bytes() == before


def test_every_answer_forbids_other_sources_and_caches(address):
    for wanted in ("", "page.js", "part/table", "nothing"):
        headers = ask(address + wanted).headers
        assert headers["Content-Security-Policy"].startswith(
            "default-src 'none'; script-src 'self'"
        )
        assert headers["Cache-Control"] == "no-store, no-transform"


def test_a_picture_is_served_only_while_it_is_public(party, path, address):
    Image.new("RGB", (4, 4)).save("map.png")
    file = pictures.keep(path, Path("map.png"))
    assert ask(f"{address}picture/{file}").status == 404
    party.do(handouts.show_picture, file, "")
    assert until(lambda: ask(f"{address}picture/{file}").body.startswith(b"\x89PNG"))
    party.do(history.undo)
    assert until(lambda: ask(f"{address}picture/{file}").status == 404)


def test_a_private_note_does_not_even_change_a_version(party, address):
    party.do(sessions.note, "Public")
    until(lambda: b"Public" in ask(f"{address}part/table").body)
    version = ask(f"{address}part/table").headers["X-Version"]
    party.do(sessions.note, "Private", private=True)
    time.sleep(0.1)
    assert ask(f"{address}part/table", **{"X-Version": version}).status == 204


def test_the_address_is_the_same_until_it_is_renewed_and_no_other_campaigns():
    ours, theirs = Path("a.json"), Path("b.json")
    first = key_of(ours)
    assert key_of(ours) == first
    assert key_of(theirs) != first
    assert renew_key(ours) == key_of(ours) != first


def adapters(**addresses):
    return lambda: [ifaddr.Adapter(it, it, [ifaddr.IP(ip, 24, it)]) for it, ip in addresses.items()]


@pytest.mark.parametrize("name", ["utun3", "Wintun Userspace Tunnel", "OpenVPN DCO", "ZeroTier"])
def test_a_tunnel_comes_last_even_if_it_holds_the_default_route(monkeypatch, name):
    found = adapters(**{name: "192.168.8.2", "Intel Wi-Fi Adapter": "10.0.0.7"})
    monkeypatch.setattr(ifaddr, "get_adapters", found)
    monkeypatch.setattr("tracker.web.address._host_of_the_default_route", lambda: "192.168.8.2")
    assert network_hosts() == ["10.0.0.7", "192.168.8.2"]


def test_the_home_network_comes_before_virtual_ones(monkeypatch):
    found = adapters(lo="127.0.0.1", docker0="172.17.0.1", vmnet8="192.168.9.1", en0="10.0.0.7")
    monkeypatch.setattr(ifaddr, "get_adapters", found)
    for usual in ("10.0.0.7", "192.168.9.1", "172.17.0.1"):
        monkeypatch.setattr("tracker.web.address._host_of_the_default_route", usual.__str__)
        assert network_hosts()[0] == usual
    monkeypatch.setattr("tracker.web.address._host_of_the_default_route", str)
    assert network_hosts() == ["10.0.0.7", "192.168.9.1", "172.17.0.1"]


def test_no_network_is_said(monkeypatch):
    monkeypatch.setattr(ifaddr, "get_adapters", adapters(lo="127.0.0.1", en0="169.254.3.4"))
    with pytest.raises(Refused, match="on no network"):
        network_hosts()


def test_the_command_gives_the_address_in_its_first_line(path):
    command = [sys.executable, "-m", "tracker", "serve", path, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            address = re.search(rb"http://127\.0\.0\.1:\d+/\w{8}/", server.stdout.readline())[0]
            assert b"Nuria" in ask(f"{address.decode()}part/table").body
        finally:
            server.terminate()


def test_a_port_in_use_is_said(path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert main(["serve", str(path), "--port", str(port)]) == 1
    assert f"Port {port} is in use or reserved." in capsys.readouterr().err


@pytest.mark.parametrize("number", [errno.EACCES, 10013])
def test_a_port_that_windows_has_reserved_counts_as_in_use(monkeypatch, number):
    def denied(_address):
        raise OSError(number, "")

    monkeypatch.setattr("socket.create_server", denied)
    with pytest.raises(PortInUse):
        listen(0, lan=False)
