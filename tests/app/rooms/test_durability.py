"""No confirmed move is lost, and no unconfirmed one is kept."""

import asyncio
import sqlite3
from contextlib import closing
from random import Random

from app.rooms.registry import Rooms, SeatRequest
from app.rooms.room_view import view_room
from app.rooms.visitor import Visitor
from app.store.database import FILE, Database
from app.words import Unavailable, problem
from app.workshop.sets import Sets
from tests.serving import Server


def sql(server, statement):
    with closing(sqlite3.connect(server.data / FILE)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_a_killed_server_comes_back_with_every_view_request_and_undo(tmp_path):
    with Server(tmp_path / "data") as server:
        room, rng = server.deal(rules=["for all players: hand limit +1"]), Random(4)
        for kill in range(1, 4):
            room.play(rng, lambda view, turn=3 * kill: view["turn"] >= turn and view["undo"])
            seat = room.asked()["seat"]
            assert room.act(seat, f"rest {kill}", "counter", name="nothing").status_code == 422
            assert room.act(seat, f"undo {kill}", "undo").status_code == 200
            before = [room.view(each) for each in (0, 1, None)]
            server.kill()
            server.start()
            assert room.act(seat, f"undo {kill}", "undo").status_code == 200
            assert [room.view(each) for each in (0, 1, None)] == before
        assert sql(server, "pragma integrity_check") == [("ok",)]
        assert not any(token in server.output for token in room.tokens)


def test_a_move_that_cannot_be_saved_has_not_happened(tmp_path):
    with Server(tmp_path / "data") as server:
        room = server.deal()
        view = room.asked()
        option = view["question"]["options"][0]["id"]
        sql(
            server, "create trigger full before insert on step begin select raise(abort, 'disk is full'); end"
        )

        response = room.choose(view, option)

        assert response.status_code == 503 and "has not happened: disk is full" in response.json()["detail"]
        assert room.asked() == view
        sql(server, "drop trigger full")
        assert room.choose(view, option).json()["step"] > view["step"]


def test_an_idle_room_leaves_memory_and_comes_back_the_same(tmp_path):
    async def scenario(database):
        rooms = Rooms(database, Sets(database), bot_pause=0)
        room = await rooms.deal_at_once(Visitor(), "negica", [SeatRequest(), SeatRequest()], {}, [], None)
        player = Visitor(token=room.lobby.seats[0].token)
        before = await view_room(room, player, "en")
        with room.presence.watching(player):
            rooms.drop_idle_rooms(-1)
            assert await rooms.room(room.code) is room
        rooms.drop_idle_rooms(-1)
        again = await rooms.room(room.code.lower())
        assert again is not room and (await view_room(again, player, "en")).view == before.view

    with closing(Database(tmp_path)) as database:
        asyncio.run(scenario(database))


def test_a_bot_whose_move_could_not_be_saved_tries_again_for_a_page_that_is_waiting(tmp_path):
    async def scenario(database):
        add_steps, refused = database.add_steps, asyncio.Event()

        async def refuse_once(*arguments):
            database.add_steps = add_steps
            refused.set()
            raise Unavailable(problem("disk_full"))

        database.add_steps = refuse_once
        rooms = Rooms(database, Sets(database), bot_pause=0)
        room = await rooms.deal_at_once(Visitor(), "negica", [SeatRequest(bot="random")] * 2, {}, [], None)
        with room.presence.watching(Visitor()) as page:
            step = (await view_room(room, page.visitor, "en")).view.step
            await refused.wait()
            page.stale.clear()
            while await page.stale.wait() and (await view_room(room, page.visitor, "en")).view.step == step:
                page.stale.clear()
        await rooms.close()

    with closing(Database(tmp_path)) as database:
        asyncio.run(asyncio.wait_for(scenario(database), 60))
