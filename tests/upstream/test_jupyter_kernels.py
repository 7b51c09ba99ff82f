import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import zmq
import zmq.asyncio
from jupyter_client.session import Session

from gamekit.upstream.jupyter_kernels import QuickClient


def test_a_cells_reply_is_heard_though_the_server_sends_just_as_it_arrives():
    async def reply_heard(context):
        session = Session()
        with (
            zmq.Context.shadow(context).socket(zmq.PAIR) as kernel,
            context.socket(zmq.PAIR) as end,
        ):
            kernel.bind("inproc://shell")
            end.connect("inproc://shell")
            channel = QuickClient().shell_channel_class(end, session)
            waiting = asyncio.ensure_future(channel.get_msg())
            await asyncio.sleep(0.01)
            session.send(kernel, "execute_reply")
            time.sleep(0.02)  # The server is busy, so its loop does not see the reply come.
            channel.send(session.msg("comm_msg"))
            return await asyncio.wait_for(waiting, 5)

    # Playwright may have a loop running in this thread already.
    with zmq.asyncio.Context() as context, ThreadPoolExecutor(1) as thread:
        reply = thread.submit(asyncio.run, reply_heard(context)).result()
    assert reply["msg_type"] == "execute_reply"
