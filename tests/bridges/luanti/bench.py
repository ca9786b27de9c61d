"""Wildkin and mobs_redo in the real server. Usage: bench.py BUILD_FOLDER [500] [5000] [walk]"""

import re
import shutil
import sys
import time
from pathlib import Path

from server import HERE, MEADOW, Server

MOD = Path(sys.argv[1]).resolve() / "lib/wildkin/luanti/wildkin"
MOBS_REDO = Path("/usr/share/games/minetest/mods/mobs_redo")
FOR_EACH_PLAYER, WARM_UP, MEASURED = 500, 20, 30

# Flocks of five on dry land within 45 nodes of each player; every tenth is of wolves.
POPULATE = """
    local random = PcgRandom(1)
    for _, player in ipairs(core.get_connected_players()) do
        local middle, made = player:get_pos(), 0
        while made < %d do
            local x, z = random:next(-45, 45), random:next(-45, 45)
            local column = vector.new(middle.x + x, 0, middle.z + z)
            local ground = core.find_nodes_in_area_under_air(vector.offset(column, 0, 2, 0),
                vector.offset(column, 0, 40, 0), { "group:soil", "group:sand", "group:grass" })[1]
            if ground and vector.distance(ground, middle) <= 45 then
                local pos = vector.offset(ground, 0, 0.5, 0)
                local wolves = made %% 50 == 45
                if rawget(_G, "wildkin") then
                    assert(wildkin.spawn(wolves and "Wolf" or "Sheep", pos, { count = 5 }))
                else
                    for index = 1, 5 do
                        core.add_entity(vector.offset(pos, index / 10, 0, 0),
                                        wolves and "herds:wolf" or "herds:sheep")
                    end
                end
                made = made + 5
            end
        end
    end"""

CENSUS = """
    local shown, moving = 0, 0
    for _, entity in pairs(core.luaentities) do
        local velocity = entity.object:get_velocity()
        if velocity and (entity.name:find("^herds:") or entity.name == "wildkin:creature") then
            shown = shown + 1
            moving = moving + (math.hypot(velocity.x, velocity.z) > 0.1 and 1 or 0)
        end
    end
    return { shown = shown, moving = moving, steps = steps, seconds = core.get_us_time() / 1e6 }"""


def processor_seconds(server):
    tasks = Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")
    return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9


def seat_players(server, count):
    """On land, and at least 80 nodes apart."""
    for index in range(count):
        server.join(f"player{index}")
    server.lua("""
        local x, z = %d, %d
        for _, player in ipairs(core.get_connected_players()) do
            local pos = vector.new(x, core.get_spawn_level(x, z), z)
            player:set_pos(pos)
            emerge(vector.subtract(pos, 64), vector.add(pos, 64))
            repeat
                x = x + 80
            until (core.get_spawn_level(x, z) or 0) > 7
        end""" % MEADOW[::2])


def measure(server, count, populate):
    server.start()
    seat_players(server, count // FOR_EACH_PLAYER)
    if populate:
        server.lua(POPULATE % FOR_EACH_PLAYER)
    server.lua(f"pass({WARM_UP})")
    first, began = server.lua(CENSUS), processor_seconds(server)
    time.sleep(MEASURED)
    last, ended = server.lua(CENSUS), processor_seconds(server)
    server.stop()
    seconds = last["seconds"] - first["seconds"]
    return last | {"cost": 1000 * (ended - began) / seconds,
                   "rate": (last["steps"] - first["steps"]) / seconds}


def crowd(count):
    print(f"\n{count} creatures, {FOR_EACH_PLAYER} round each player, for {MEASURED} s")
    print(f"{'':10} {'shown':>6} {'moving':>7} {'ms a second':>12} {'added':>7} {'steps a second':>15}")
    settings = {"world_start_time": 9000, "max_block_generate_distance": 4, "mobs_spawn": "false",
                "remove_far_mobs": "false"}
    with Server(None, settings=settings) as server:
        def report(name, populate):
            result = measure(server, count, populate)
            costs[name] = result["cost"]
            print(f"{name:10} {result['shown']:6.0f} {result['moving']:7.0f} {result['cost']:12.1f} "
                  f"{result['cost'] - costs['neither']:7.1f} {result['rate']:15.1f}", flush=True)

        costs = {}
        # This generates the terrain that all three then load.
        server.start()
        seat_players(server, count // FOR_EACH_PLAYER)
        server.lua("pass(3)")
        server.stop()
        report("neither", False)
        server.add_wildkin(MOD, "[spawning]\nworld = false\n")
        report("wildkin", True)
        shutil.rmtree(server.mod)
        server.add_mod(MOBS_REDO)
        server.add_mod(HERE / "mods/herds")
        report("mobs_redo", True)
    share = (costs["wildkin"] - costs["neither"]) / (costs["mobs_redo"] - costs["neither"])
    print(f"Wildkin adds {share:.0%} of what mobs_redo adds")


def walk():
    print("\nA walk east, four nodes a step, with the default wildlife")
    print(f"{'nodes':>6} {'spawned':>8} {'awake':>6} {'server MB':>10} {'Lua MB':>7} {'save kB':>8}")
    with Server(MOD, settings={"max_block_generate_distance": 3}) as server:
        server.start()
        server.join()
        server.lua("""spawned = 0
                      wildkin.register_on("spawned", function() spawned = spawned + 1 end)""")
        for walked in range(1000, 10001, 1000):
            for _ in range(10):
                server.lua("""
                    for _ = 1, 25 do
                        local pos = vector.offset(player:get_pos(), 4, 0, 0)
                        pos.y = core.get_spawn_level(pos.x, pos.z) or pos.y
                        player:set_pos(pos)
                        coroutine.yield()
                        wait(function() return core.get_node_or_nil(vector.offset(pos, 16, 0, 0)) end)
                    end""")
            now = server.lua("""collectgarbage()
                return { spawned = spawned, awake = count(""), lua = collectgarbage("count") }""")
            status = Path(f"/proc/{server.process.pid}/status").read_text()
            memory = int(re.search(r"RssAnon:\s*(\d+)", status)[1])
            save = sum(map(len, server.stored().values()))
            print(f"{walked:6} {now['spawned']:8.0f} {now['awake'] - 1:6.0f} {memory / 1024:10.0f} "
                  f"{now['lua'] / 1024:7.1f} {save / 1024:8.0f}", flush=True)


if __name__ == "__main__":
    for part in sys.argv[2:] or ["500", "5000", "walk"]:
        if part == "walk":
            walk()
        elif part.isdigit() and int(part) > 0 and int(part) % FOR_EACH_PLAYER == 0:
            crowd(int(part))
        else:
            sys.exit(__doc__)
