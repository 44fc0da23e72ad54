import base64
import re

from tests.remote.ssh.helpers import CTRL_P, ESC, until


async def test_a_guest_copies_the_chronicle_and_a_dropped_line_ends_their_worker(serve):
    host = await serve("expedition")
    ann = await host.join("Ann")
    ann.send(f"{CTRL_P}Chronicle\r")
    await ann.see("How it begins")
    ann.send("\rc")
    await ann.see("Sent to the clipboard")
    [copied] = re.findall(rb"\x1b\]52;c;([\w+/=]+)", ann.received)
    assert b"**Ann**" in base64.b64decode(copied)
    for gone in ("Sent to the clipboard", "How it begins"):
        await ann.see(gone)
        ann.send(ESC)
        await ann.lose_sight_of(gone)
    ann.send(f"{CTRL_P}Balance\rr")
    await ann.see("Playing")
    pool = host.app("Ann").screen.pool
    await until(lambda: pool.workers)
    ann.connection.abort()
    await until(lambda: pool.workers[0].process.returncode is not None)
    assert pool.done < pool.runs
