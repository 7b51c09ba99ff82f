"""`gamekit serve --share`, seen by a stranger, by students and by the teacher."""

import json
import re
import socket
import struct
from html import unescape
from itertools import count
from pathlib import Path
from urllib.parse import quote

import psutil
import pytest
import websocket

from gamekit.classroom import classes, joining
from gamekit.server.share.channel import MAX_MESSAGE
from gamekit.server.share.identity import COOKIE
from gamekit.server.share.kernels import PAGES_EACH
from gamekit.store import database
from tests.support.browser import PHONE
from tests.support.clients import Client
from tests.support.servers import Shared, wait_until, write_notebook

CLAIMS = count()
BEN = "<b>Ben's \\ 🎲"
# A page with a box for a file's name, which it gives to each thing that takes one.
DESK = [
    "from gamekit.store import visitor\nprint('I am', visitor.current())",
    """
import os, anywidget, ipywidgets as w, gamekit as gk
from gamekit.parts import files
from gamekit.parts import palette
from gamekit.parts.spreadsheets import sheets

def use(change):
    name, said = change.new, []
    for attempt in (
        lambda: files.read_text(name, 10**7),
        lambda: palette.read(name),
        lambda: sheets.read_sheet(name, ()),
        lambda: gk.Match.open(name),
        lambda: gk.Journal().add("A picture", images=[name]),
        lambda: gk.Journal().export(name + ".md"),
    ):
        try:
            said.append(str(attempt()))
        except Exception as error:
            said.append(str(error))
    answer.value = "\\n".join(said)

def write(change):
    gk.Journal().add(change.new)
    answer.value = str([entry.text for entry in gk.Journal().entries])

class Script(anywidget.AnyWidget):
    _esm = "export default {}"

box, answer = w.Text(description="File"), w.Textarea(description="Answer")
box.observe(use, "value")
(note := w.Text(description="Note")).observe(write, "value")
print(files.read_text("deck.csv", 100), dict(os.environ))
w.VBox([box, note, answer, Script(), w.FileUpload(description="Upload")])
""",
]


@pytest.fixture(scope="module")
def server():
    # Behind a proxy on this machine, so that each test's visitors can have an address of their own.
    shared = Shared("--max-visitors", 2, "--class", "Period 3", "--link", "https://class.test")
    (shared.folder / "deck.csv").write_text("the ace")
    (shared.folder / "marks.csv").write_text("top marks")
    for name in ("desk", "class", "dashboard"):
        write_notebook(shared.folder / f"{name}.ipynb", DESK)
    with shared:
        yield shared


@pytest.fixture(scope="module")
def ada(server):
    return Client(server).join("Ada").open(server.url("desk"))


@pytest.fixture(scope="module")
def ben(server, ada):
    client = Client(server).join(BEN)
    return client.open(server.url("desk") + "?visitor=local&role=teacher&name=Ada")


@pytest.fixture
def as_teacher(server, monkeypatch):
    """This process works in the server's database, as the dashboard does."""
    monkeypatch.setenv("GAMEKIT_HOME", server.env["GAMEKIT_HOME"])
    with classes.teaching(classes.open_class().id):
        yield
    database.close()


def who(page):
    return unescape(re.search(r"I am (.*)", page.html)[1])


def at(server, address):
    """A visitor who claims another address each time, behind a proxy that adds the true one."""
    claim = f"10.1.0.{next(CLAIMS) % 250}"
    return Client(server, **{"X-Forwarded-For": f"{claim}, {address}", "X-Real-Ip": claim})


def test_it_prints_a_link_a_qr_code_and_two_secrets_and_listens_where_it_was_told(server):
    assert '"Period 3"' in server.log
    assert "https://class.test/join" in server.log
    assert "█" in server.log
    assert (len(server.code), len(server.key)) == (6, 19)
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [s.laddr.ip for s in sockets if s.status == "LISTEN"] == ["127.0.0.1"]


def test_a_visitor_without_the_code_gets_no_page_and_starts_no_kernel(server):
    before = {kernel.pid for kernel in wait_until(server.kernels)}
    for cookie in ("", "local", server.code, server.key):
        stranger = Client(server)
        stranger.cookies[COOKIE] = cookie
        for path in ("/", "/you", server.url("desk"), server.url("dashboard") + "?token=", "/x"):
            reply = stranger.ask(path)
            assert (reply.status, reply.text) == (302, "")
            assert reply.headers["Location"].startswith("/join")
    assert server.code not in Client(server).ask("/join").text
    assert {kernel.pid for kernel in server.kernels()} == before


def test_joining_gives_a_lasting_cookie_that_no_script_can_read(server):
    client = Client(server)
    reply = client.submit("/join", name="Cy", code=f" {server.code.lower()} ")
    for mark in ("HttpOnly", "SameSite=Lax", "Secure", "expires="):
        assert mark in reply.headers["Set-Cookie"]
    assert client.ask("/").headers["Location"] == "/voila/render/class.ipynb"
    token = client.cookies[COOKIE]
    client.submit("/join", name="Cy", code=server.code)
    assert client.cookies[COOKIE] == token


@pytest.mark.parametrize("wanted", ["//other.test", "/voila/render/../../x", "/voila/render/\r\nA"])
def test_joining_leads_only_to_a_page_of_the_class(server, wanted):
    reply = Client(server).submit(f"/join?next={quote(wanted)}", name="Di", code=server.code)
    assert reply.headers["Location"] == "/"


def test_a_refused_form_says_why_and_keeps_what_was_typed_as_text(server):
    reply = Client(server).submit("/join", name='"><b>', code="")
    assert (reply.status, "not a class code" in reply.text) == (403, True)
    assert 'value="&#34;&gt;&lt;b&gt;"' in reply.text
    assert "A name is needed" in Client(server).submit("/join", name=" ", code=server.code).text
    assert Client(server).ask("/join", "POST", name="Eve", code=server.code).status == 403


def test_only_a_teacher_who_is_signed_in_is_not_asked_for_the_key_again(server):
    assert Client(server).teach().ask("/teacher").headers["Location"] == "/"
    for other in (Client(server), Client(server).join("Fay")):
        assert 'type="password"' in other.ask("/teacher").text


def test_the_class_code_is_not_the_teachers_key(server):
    for way in ("/teacher", "/recover"):
        assert Client(server).submit(way, code=server.code).status == 403


def test_wrong_codes_stop_the_guesser_and_not_the_class(server):
    guesser = at(server, "10.0.0.1")
    replies = [guesser.submit("/join", name="G", code="WRONG0").status for _ in range(40)]
    assert replies == [403] * 4 + [429] * 36
    assert guesser.submit("/join", name="G", code=server.code).status == 429
    at(server, "10.0.0.1").join("Behind the same router")
    for way in ["/join", "/teacher"] * 30:  # Each time with no cookies.
        last = at(server, "10.0.0.1").submit(way, name="G", code="WRONG0")
    assert (last.status, 0 < int(last.headers["Retry-After"]) <= 60) == (429, True)
    assert at(server, "10.0.0.1").submit("/join", name="G", code=server.code).status == 429
    at(server, "10.0.0.2").join("At the next desk")
    at(server, "10.0.0.1").teach()


def test_a_kernel_works_for_its_visitor_from_the_first_cell_whatever_the_address_says(ada, ben):
    assert "name='Ada', role='student'" in who(ada)
    assert f"name={BEN!r}, role='student'" in who(ben)
    assert "<b>Ben" not in ben.html


def test_a_journal_is_private_to_its_writer(ada, ben):
    for page, text in ((ada, "My secret"), (ben, "My own")):
        page.wait(page.change(page.find(description="Note"), value=text))
        assert page.widgets[page.find(description="Answer")]["value"] == str([text])


def test_taking_a_classmates_name_does_not_make_one_that_classmate(server, ada, as_teacher):
    tokens = [client.cookies[COOKIE] for client in (ada.client, Client(server).join("Ada"))]
    first, second = map(joining.visitor_with, tokens)
    assert first.id != second.id


def test_no_secret_enters_a_students_kernel(server, ada, ben):
    held = f"{ben.html} {ben.process().environ()} {ben.process().cmdline()}"
    assert "https://class.test/join" in held
    for secret in (server.key, ada.client.cookies[COOKIE], ben.client.cookies[COOKIE], ada.kernel):
        assert secret not in held


def test_a_student_cannot_run_code_or_remake_a_widget(server, ada):
    proof = server.scratch / "ran"
    code = {"code": f"open({str(proof)!r}, 'w')", "silent": False, "cursor_pos": 0}
    script, box = ada.find(_esm="export default {}"), ada.find(description="File")
    kinds = ["execute", "complete", "inspect", "history", "debug", "shutdown", "create_subshell"]
    refused = [ada.send(f"{k}_request", code, c) for k in kinds for c in ("shell", "control")]
    new = {"comm_id": "new", "target_name": "jupyter.widget", "data": {"state": ada.widgets[box]}}
    by_buffer = {"method": "update", "state": {}, "buffer_paths": [["_esm"]]}
    refused += [
        ada.send("comm_open", new, metadata={"version": "2.1.0"}),
        ada.change(script, _esm="alert(1)"),
        ada.send("comm_msg", {"comm_id": script, "data": by_buffer}, buffers=[b"alert(1)"]),
        ada.change(box, disabled=True),
    ]
    assert not ada.wait(ada.change(box, placeholder="allowed")) & set(refused)
    ada.hang_up()
    ada.connect()
    assert ada.widgets[box]["placeholder"] == "allowed"
    assert ada.widgets[script]["_esm"] == "export default {}"
    assert "new" not in ada.widgets
    assert not proof.exists()


def test_a_busy_page_comes_back_each_time_its_line_drops(ada):
    box = ada.find(description="File")
    for drop, is_noticed in enumerate((True, True, False, False, True)):
        for number in range(60):
            ada.change(box, placeholder=str(number))
        if is_noticed:
            ada.hang_up()
        ada.connect()
        ada.wait(ada.change(box, placeholder=f"back {drop}"))
        assert ada.widgets[box]["placeholder"] == f"back {drop}"


def test_a_student_cannot_fetch_the_database_or_any_other_file(server, ada):
    stored = Path(server.env["GAMEKIT_HOME"], "gamekit.db")
    assert stored.is_file()
    assets = re.search(r'href="(/assets/\w+)', ada.html)[1]
    starts = ("", "/files", "/voila/files", "/voila/render", "/api/contents", f"{assets}/own")
    names = ("marks.csv", "../home/gamekit.db", "%2e%2e%2fhome%2fgamekit.db", stored)
    for path in [f"{start}/{name}" for start in starts for name in names] + ["/api/kernels"]:
        assert (path, ada.client.ask(path).status) == (path, 404)


def test_a_typed_name_opens_no_file_but_those_that_the_notebook_names(server, ada):
    def answers(name):
        ada.wait(ada.change(ada.find(description="File"), value=str(name)))
        return ada.widgets[ada.find(description="Answer")]["value"].split("\n")

    assert answers("deck.csv")[0] == "the ace"
    for name in ("marks.csv", "deck.csv/../marks.csv", "../home/gamekit.db", server.scratch / "no"):
        assert [said for said in answers(name) if "out of reach" not in said] == []
    assert not list(server.scratch.rglob("*.csv.md"))


def test_nobody_can_see_join_or_end_anothers_kernel(server, ada, ben):
    address = f"/api/kernels/{ada.kernel}"
    stranger = Client(server)
    stranger.ask("/join")
    for other, status in ((ben.client, 404), (Client(server).teach(), 404), (stranger, 403)):
        assert other.ask(address).status == status
        assert other.ask(address, "DELETE").status == status
        assert other.ask(f"/voila/api/shutdown/{ada.kernel}", "POST").status == status
        with pytest.raises(websocket.WebSocketBadStatusException, match=str(status)):
            other.connect(ada.kernel)
    assert json.loads(ada.client.ask(address).text)["id"] == ada.kernel


def test_a_student_cannot_open_the_dashboard_or_manage_classes(server, ada):
    assert "dashboard.ipynb" not in ada.html
    for name in ("dashboard", "%64ashboard", "./dashboard", "Dashboard", "x/../dashboard"):
        assert ada.client.ask(f"/voila/render/{name}.ipynb").status in (403, 404)
    assert ada.client.submit("/you", wish="create", **{"class": "Mine"}).status == 403
    assert server.code not in ada.client.ask("/you").text


def test_an_upload_past_the_limit_is_refused_before_it_is_sent(server, ada):
    line = ada.client.connect(ada.kernel)
    line.sock.sendall(struct.pack("!BBQ4x", 0x82, 0xFF, MAX_MESSAGE + 1))  # Only the frame's head.
    while (frame := line.recv_frame()).opcode != websocket.ABNF.OPCODE_CLOSE:
        pass
    line.shutdown()
    assert frame.data[2:] == b"message too big"
    with socket.create_connection(("127.0.0.1", server.port), 60) as plain:
        plain.sendall(b"POST /join HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 2000000\r\n\r\n")
        assert plain.recv(100).startswith(b"HTTP/1.1 400")


def test_a_full_class_turns_a_newcomer_away_and_the_rest_play_on(server, ada, ben):
    reply = Client(server).join("Late").ask(server.url("desk"))
    assert (reply.status, "The class is full" in reply.text) == (503, True)
    assert ada.wait(ada.change(ada.find(description="File"), placeholder="still here"))
    teacher = Client(server).teach()
    page = teacher.open(teacher.ask("/").headers["Location"])
    assert "role='teacher'" in who(page)
    assert 'dashboard.ipynb" aria-current' in page.html
    page.close()


def test_a_visitor_has_a_few_pages_and_a_closed_one_gives_its_memory_back(server, ben):
    url = server.page([])
    pages = [ben.client.open(url) for _ in range(PAGES_EACH - 1)]
    assert ben.client.ask(url).status == 429
    lost, kernels = pages.pop(), [page.process() for page in pages]
    lost.hang_up()  # As a phone leaves, with no word to the server.
    wait_until(lambda: '"connections": 0' in ben.client.ask(f"/api/kernels/{lost.kernel}").text)
    for page in [*pages, ben.client.open(url)]:
        assert page.close().status == 204
    assert ben.client.ask(f"/api/kernels/{lost.kernel}").status == 404
    wait_until(lambda: not any(kernel.is_running() for kernel in kernels))


def test_the_teacher_makes_and_opens_classes(server):
    teacher = Client(server).teach()
    teacher.submit("/you", wish="create", **{"class": "<i>Evening"})
    page = teacher.ask("/you").text
    assert ("Join <bdi>&lt;i&gt;Evening" in page, server.code in page) == (True, False)
    assert teacher.submit("/you", wish="create", **{"class": "period 3"}).status == 400
    teacher.submit("/you", wish="open", **{"class": "Period 3"})
    assert server.code in teacher.ask("/you").text


def test_a_recovery_code_moves_a_student_and_ends_the_lost_devices_page(server, ben, as_teacher):
    was, kernel = joining.visitor_with(ben.client.cookies[COOKIE]), ben.process()
    phone = Client(server)
    assert phone.submit("/recover", code=joining.recovery_code(was.id)).status == 303
    assert joining.visitor_with(token := phone.cookies[COOKIE]) == was
    assert ben.client.ask("/you").status == 302
    wait_until(lambda: not kernel.is_running())
    phone.submit("/you", wish="leave")
    assert joining.visitor_with(token) is None


@pytest.mark.browser
def test_a_phone_signs_in_and_is_told_when_an_upload_is_too_big(server, visit, tmp_path):
    tab = visit(width=PHONE)
    # Browsers keep this from a plain http:// address on a school's network.
    tab.page.add_init_script("delete Crypto.prototype.randomUUID")
    server.teach(tab)
    assert not tab.scrolls_sideways()
    assert COOKIE not in tab.page.evaluate("document.cookie")
    (tmp_path / "big").write_bytes(bytes(MAX_MESSAGE))
    with tab.page.expect_file_chooser() as chooser:
        tab.page.get_by_role("button", name="Upload").click()
    chooser.value.set_files(tmp_path / "big")
    tab.page.get_by_text("That file is too big: the limit is 16 MB.").wait_for()
    tab.page.get_by_label("File", exact=True).fill("marks.csv")
    tab.until(lambda: "out of reach" in tab.page.get_by_label("Answer").input_value())
    tab.assert_clean()
