"""The Luanti mod in the real server. Usage: cases.py BUILD_FOLDER CASE"""

import json
import shutil
import signal
import sys
import urllib.request
from pathlib import Path

from server import HERE, MEADOW, Server, free_port

BUILD = Path(sys.argv[1]).resolve()
MOD = BUILD / "lib/wildkin/luanti/wildkin"
NO_WILDLIFE = "[spawning]\nworld = false\n"


def level_ground(server):
    """A lawn in the generated meadow. `at(x, z)` is where feet stand on it."""
    server.lua("""
        local middle = vector.new(%d, %d, %d)
        function at(x, z, y) return vector.offset(middle, x, (y or 0) - 0.5, z) end
        function node(x, y, z) return vector.offset(middle, x, y, z) end
        emerge(node(-16, -16, -16), node(16, 16, 16))
        fill(node(-14, -1, -14), node(14, -1, 14), "default:dirt_with_grass")
        fill(node(-14, 0, -14), node(14, 7, 14), "air")
        player:set_pos(at(0, 0))""" % MEADOW)


def replace(path, content):
    """As a compiler or an editor would, so that the server never reads half a file."""
    draft = path.with_name("draft")
    draft.write_bytes(content)
    draft.rename(path)


def test_wildlife_spawns_by_biome_and_time():
    near = "[spawning]\nmin_distance = 8\nmax_distance = 24\n"
    with Server(MOD, near) as server:
        server.start()
        server.lua("""born = {}
            wildkin.register_on("spawned", function(event) born[event.name] = event end)""")
        server.join()
        server.wait("born.Sheep and born.Sheep.creature:get_object()")
        assert server.lua("""
            local pos = born.Sheep.pos
            return core.get_node(vector.offset(pos, 0, -0.1, 0)).name""") == "default:dirt_with_grass"
        assert server.lua("return born.Sheep.creature:get_object():get_properties().mesh") \
            == "wildkin_sheep.b3d"
        assert not server.lua("return born.Skeleton ~= nil")
        server.lua("core.set_timeofday(0.95)")
        server.wait("born.Skeleton or born.Minion_Archer")
        assert not server.complaints()


def test_a_chase_goes_round_a_new_wall_and_through_a_door_and_up_a_ladder():
    with Server(MOD, NO_WILDLIFE) as server:
        server.start()
        player = server.join()
        level_ground(server)
        server.lua("""
            blow = false
            core.register_on_punchplayer(function(_, hitter, _, _, _, damage)
                blow = { by = wildkin.creature_of(hitter), damage = damage, from = hitter:get_pos() }
            end)
            -- It walks off, so the library has read the ground before the wall is built.
            hunter = assert(wildkin.spawn("Skeleton", at(11, 0)))
            wait(function() return vector.distance(hunter:get_pos(), at(11, 0)) > 0.3 end)
            fill(node(6, 0, -4), node(6, 3, 4), "default:cobble")
            fill(node(-2, 0, -2), node(2, 3, 2), "default:wood")
            fill(node(-1, 0, -1), node(1, 2, 1), "air")
            core.set_node(node(2, 0, 0), { name = "doors:door_wood_a", param2 = 1 })
            core.set_node(node(2, 1, 0), { name = "doors:hidden", param2 = 1 })
            hunter:set_pos(at(10, 0))""")
        course = server.lua("""
            local course = { widest = 0, in_walls = 0 }
            wait(function()
                local pos = hunter:get_pos()
                course.widest = math.max(course.widest, math.abs(pos.z - at(0, 0).z))
                local name = core.get_node(vector.offset(pos, 0, 0.5, 0)).name
                if name == "default:cobble" or name == "default:wood" then
                    course.in_walls = course.in_walls + 1
                end
                course.door_opened = course.door_opened or doors.get(node(2, 0, 0)):state()
                return blow
            end)
            course.same, course.damage = blow.by == hunter, blow.damage
            return course""")
        assert course["widest"] > 4.5 and course["in_walls"] == 0, course
        assert course["door_opened"] and course["same"] and course["damage"] > 0, course
        server.until(lambda: player.health < 20, "the client to hear of its wound")

        server.lua("""
            fill(node(-2, 4, -2), node(2, 4, 2), "default:wood")
            for y = 0, 4 do
                core.set_node(node(0, y, -3), { name = "default:ladder_wood", param2 = 4 })
            end
            player:set_pos(at(0, 1, 5))
            blow = false
            wait(function() return blow and blow.from.y > at(0, 0, 4.9).y end)""")
        assert not server.complaints()


def test_a_wolf_bites_through_armour_and_a_kill_drops_items():
    with Server(MOD, NO_WILDLIFE, {"world_start_time": 19000}) as server:
        server.add_mod(HERE / "mods/kennel")
        server.start()
        player = server.join()
        level_ground(server)
        bites = server.lua("""
            local bites, dealt = {}, {}
            core.register_on_player_hpchange(function(_, change, reason)
                bites[#bites + 1] = reason.type == "punch" and -change or nil
            end)
            wildkin.register_on("hit", function(event) dealt[#dealt + 1] = event end)
            player:set_properties({ hp_max = 1000 })
            player:set_hp(1000)
            player:set_armor_groups({ fleshy = 1000 })
            wolf = assert(wildkin.spawn("Wolf", at(3, 0)))
            wait(function() return dealt[1] end)
            assert(dealt[1].creature == wolf and dealt[1].other == player)
            return { dealt = dealt[1].amount, lost = bites[1], health = player:get_hp() }""")
        # Two of Wildkin's points are one of Luanti's, which this armour group multiplies by ten.
        assert bites["lost"] == 10 * int(bites["dealt"] / 2 + 0.5) == 1000 - bites["health"], bites

        blows = server.lua("""
            local sword = ItemStack("default:sword_steel"):get_tool_capabilities()
            local blows = 0
            while wolf:get().alive do
                wolf:get_object():punch(player, 10, sword)
                blows = blows + 1
            end
            wait(function() return dropped("wildkin:meat_raw") == 1 end)
            wait(function() return not wolf:get_object() end)
            return blows""")
        assert blows == 3

        server.lua("""
            local sheep = assert(wildkin.spawn("Sheep", at(2, 0)))
            wait(function()
                local object = sheep:get_object()
                if object then
                    sheep:set_pos(at(2, 0))
                    player:set_pos(at(0, 0))
                    object:right_click(player)
                end
                return dropped("wool:white") == 1
            end)
            sheep:remove()
            assert(wildkin.spawn("Greeter", vector.offset(player:get_pos(), 1, 0, 0)))""")
        server.until(lambda: "bark 3 at 1337gamer" in player.chat, "the action in Lua")
        server.until(lambda: "Greeter:  (c@red)Hello <owner> %s" in player.chat, "the escaped words")

        server.lua("""
            player:set_pos(at(-14, -14))
            local dummy = core.add_entity(at(10, 10, 0.5), "kennel:dummy")
            dummy:set_armor_groups({ fleshy = 100 })
            local hunter = assert(wildkin.spawn("Wolf", at(8, 10)))
            wait(function() return dummy:get_hp() < 100 end)""")
        assert not server.complaints()


def test_roles_and_c_mods_reload_and_may_break():
    builds = [(BUILD / f"tests/mods/luanti_tally{end}.so").read_bytes() for end in ("", "2", "3")]
    port = free_port(1)
    with Server(MOD, NO_WILDLIFE + f"[web]\nport = {port}\ntoken_file = ../../../token\n") as server:
        roles = server.add_mod(HERE / "mods/kennel") / "wildkin/Server/NPC/Roles"
        role = json.loads((roles / "Greeter.json").read_text())
        role["Instructions"] = [{"Actions": [{"Type": "Tally"}]}]
        (roles / "Counter.json").write_text(json.dumps(role))
        (roles / "Torn.json").write_text('{"Type": "Generic",')
        (server.mod / "plugins/tally.so").write_bytes(builds[0])
        (server.mod / "plugins/junk.so").write_bytes(b"no library")
        server.start()
        assert "junk.so" in server.log()
        assert "Torn.json" in server.lua('return select(2, wildkin.spawn("Torn", vector.zero()))')
        server.join()
        level_ground(server)
        server.lua("""
            counter = assert(wildkin.spawn("Counter", at(3, 0)))
            function tally(name)
                local reply = core.write_json(assert(counter:command("memory", "Tally")))
                return tonumber(reply:match('"' .. name .. '":([%d.]+)'))
            end
            wait(function() return tally("first") > 0 and counter:get_object() end)
            object = counter:get_object()
            counter:hurt(5)""")

        replace(roles / "Counter.json", json.dumps(role | {"MaxHealth": 80}).encode())
        server.wait("counter:get().max_health == 80")
        assert server.lua("return counter:get().health") == 60

        before = server.lua('return tally("first")')
        replace(server.mod / "plugins/tally.so", builds[1])
        server.wait('tally("second") > 0')
        assert server.lua('return tally("first")') >= before
        assert server.lua("return counter:get_object() == object and counter:get().health == 60")

        token = (server.folder / "token").read_text().strip()
        asking = urllib.request.Request(f"http://127.0.0.1:{port}/api/command", b"list Counter",
                                        {"Authorization": f"Bearer {token}"})
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert b'"Counter"' in direct.open(asking).read()

        replace(roles / "Counter.json", b'{"Type": "Generic", "MaxHealth": }')
        server.wait_for_log("Counter.json:1")
        assert server.lua("return counter:get().max_health") == 80
        replace(roles / "Counter.json", json.dumps(role | {"MaxHealth": 20}).encode())
        server.wait("counter:get().max_health == 20")

        replace(server.mod / "plugins/tally.so", builds[2])
        server.wait("counter:get().parked")
        server.until(lambda: any("luanti_tally" in line for line in server.complaints()), "the blame")
        server.lua("""local sheep = assert(wildkin.spawn("Sheep", at(-3, 0)))
                      wait(function() return sheep:get_object() end)""")


def test_the_taming_example_works_as_it_is():
    with Server(MOD, NO_WILDLIFE) as server:
        shutil.copy(BUILD / "sdk/examples/taming/package/taming.zip", server.mod / "plugins")
        server.start()
        server.join()
        level_ground(server)
        server.lua("""
            hound = assert(wildkin.spawn("Hound", at(2, 0)))
            player:set_wielded_item("wildkin:meat_raw 5")
            wait(function() return hound:get_object() end)
            for left = 4, 3, -1 do
                wait(function()
                    hound:get_object():right_click(player)
                    pass(0.5)
                    return player:get_wielded_item():get_count() == left
                end)
            end
            player:set_pos(at(-12, 0))
            wait(function() return vector.distance(hound:get_object():get_pos(), at(-12, 0)) < 4 end)
            core.set_timeofday(0.95)
            wolf = assert(wildkin.spawn("Wolf", at(-12, 3)))
            wait(function() return not wolf:get() or wolf:get().health < wolf:get().max_health end)
            wolf:remove()
            owner = player""")
        rival = server.join("rival")
        server.lua("""
            player:set_pos(at(-12, 2))
            pass(0.5)
            owner:punch(player, 1, { full_punch_interval = 1, damage_groups = { fleshy = 1 } })""")
        server.until(lambda: rival.health is not None and rival.health < 20, "the hound to defend")
        assert not server.complaints()


def test_a_villager_trades_and_an_archer_shoots():
    with Server(MOD, NO_WILDLIFE, {"world_start_time": 13000}) as server:
        server.add_mod(HERE / "mods/kennel")
        server.start()
        player = server.join()
        level_ground(server)
        server.lua("""
            goods = player:get_inventory()
            goods:set_stack("main", 5, "default:gold_lump 2")
            keeper = assert(wildkin.spawn("Villager", at(2, 0)))
            wildkin.register_on("shop_opened", function() opened = true end)
            opened = false
            wait(function()
                if keeper:get_object() then
                    keeper:set_pos(at(2, 0))
                    keeper:get_object():right_click(player)
                end
                pass(0.3)
                return opened
            end)""")
        server.until(lambda: player.forms, "the shop's form")
        assert "default:blueberries 3" in player.forms[0] and "default:gold_lump 1" in player.forms[0]
        for offer in ("offer2", "offer1", "offer1", "offer1"):
            player.submit("wildkin:shop", **{offer: "Buy"})
        server.until(lambda: player.chat.count("You cannot pay for that.") == 2, "two refusals")
        assert server.lua("""return goods:contains_item("main", "default:blueberries 6")
            and not goods:contains_item("main", "default:blueberries 7")
            and not goods:contains_item("main", "default:gold_lump")""")

        arrow = server.lua("""
            keeper:remove()
            assert(wildkin.spawn("Minion_Archer", at(10, 0)))
            local arrow = wait(function()
                for _, entity in pairs(core.luaentities) do
                    if entity.name == "wildkin:projectile" then return entity.object end
                end
            end)
            local seen = { mesh = arrow:get_properties().mesh, speed = arrow:get_velocity().x }
            wait(function() return player:get_hp() < 20 and not arrow:get_pos() end)
            return seen""")
        assert arrow["mesh"] == "wildkin_arrow.b3d" and arrow["speed"] < -5, arrow

        assert server.lua("""
            local greeter = assert(wildkin.spawn("Greeter", at(-9, 9)))
            return wait(function() return greeter:get_object() end):get_properties().mesh""") \
            == "character.b3d"
        assert not server.complaints()


def census(server, expected):
    """The key and health of each, once so many are shown."""
    found = server.lua(f"""
        wait(function() return #wildkin.creatures_near(player:get_pos(), 60) >= {expected} end)
        local found = {{}}
        for _, creature in ipairs(wildkin.creatures_near(player:get_pos(), 60)) do
            found[#found + 1] = ("%.0f %g"):format(creature.key, creature:get().health)
        end
        assert(count("Greeter") == #found)
        return found""")
    return sorted(found)


def test_creatures_outlive_a_restart_and_a_kill():
    with Server(MOD, NO_WILDLIFE, {"server_map_save_interval": 0.1}) as server:
        server.add_mod(HERE / "mods/kennel")
        server.start()
        server.join()
        level_ground(server)
        server.lua("""for index = 1, 8 do
                          assert(wildkin.spawn("Greeter", at(index, 4))):hurt(index)
                      end""")
        everyone = census(server, 8)
        assert len(set(everyone)) == 8

        server.stop()
        server.start()
        assert server.lua('return count("Greeter")') == 0, "they sleep until a player comes"
        server.join()
        assert census(server, 8) == everyone

        # Four cross into the next region, at z = -448, and a checkpoint is committed.
        level_ground(server)
        server.lua("""for index, creature in ipairs(wildkin.creatures_near(at(0, 0), 60)) do
                          creature:set_pos(at(index, index > 4 and 13.5 or 4))
                      end""")
        server.until(lambda: len(server.stored()) == 2, "a checkpoint", 0.2)
        # Before the next, they cross back and one dies.
        victim = server.lua("""
            local all = wildkin.creatures_near(at(0, 0), 60)
            for index, creature in ipairs(all) do creature:set_pos(at(index, 4)) end
            all[8]:hurt(1000)
            return ("%.0f "):format(all[8].key)""")
        server.until(lambda: len(server.stored()) != 2, "the death to be stored", 0.1)
        server.stop(signal.SIGKILL)
        server.start()
        server.join()
        survivors = [entry for entry in everyone if not entry.startswith(victim)]
        assert len(survivors) == 7 and census(server, 7) == survivors

        server.lua("""home = player:get_pos()
                      player:set_pos(vector.offset(home, 0, 600, 0))
                      wait(function() return count("Greeter") == 0 end)
                      player:set_pos(home)""")
        assert census(server, 7) == survivors
        assert not server.complaints()


def test_an_untrusted_mod_reaches_no_code_and_no_file():
    with Server(MOD, NO_WILDLIFE) as server:
        server.add_mod(HERE / "mods/snoop")
        with open(server.mod / "mod.conf", "a") as conf:
            conf.write("depends = snoop\n")
        tally = BUILD / "tests/mods/luanti_tally.so"
        outside = server.folder / "outside"
        (outside / "Server/NPC/Roles").mkdir(parents=True)
        shutil.copy(HERE / "mods/kennel/wildkin/Server/NPC/Roles/Greeter.json",
                    outside / "Server/NPC/Roles/Secret.json")
        # One mod brings native code; the decoy and another mod bring links to what is not theirs.
        (server.mods / "driver/wildkin/plugins").mkdir(parents=True)
        (server.mods / "driver/wildkin/Server").mkdir()
        shutil.copy(tally, server.mods / "driver/wildkin/plugins")
        shutil.copy(tally, server.mods / "driver/wildkin/Server")
        (server.mods / "snoop/wildkin/Server/NPC/Roles").mkdir(parents=True)
        (server.mods / "snoop/wildkin/Server/NPC/Roles/Secret.json").symlink_to(
            outside / "Server/NPC/Roles/Secret.json")
        server.add_mod(HERE / "mods/kennel")
        (server.world / "decoy").mkdir()
        (server.world / "decoy/wildkin").symlink_to(outside)
        server.start()
        assert "the pack of the mod snoop is not read" in server.log()
        assert "the pack of the mod kennel is not read" in server.log()
        assert server.lua('return wildkin.spawn("Secret", vector.zero()) == nil')

        made = server.folder / "made"
        lines = [f"plugin load {tally}", f"PLUGIN load {tally}", f' "plugin" load {tally}',
                 f"plugin list\nplugin load {tally}", "plugin reload npc", "plugin unload npc",
                 f"save {made}", f"load {tally}", "export 1", "import x", "pack write x",
                 "pack read Wolf", "config reload", "stop", "pause", "step 1000000", "expect true"]
        for line in lines:
            assert server.lua(f"return select(2, wildkin.command([[{line}]]))") \
                == "that command cannot be run from the game", line

        # Everything that it can get hold of, the native module included, is called with the paths.
        tried = server.lua(f"""
            local found, queue = {{}}, {{ wildkin, getfenv(wildkin.spawn).require("native") }}
            for value in pairs(snoop.seen) do queue[#queue + 1] = value end
            local function public(table, depth)
                for _, value in pairs(table) do
                    found[value] = value ~= wildkin or nil
                    if type(value) == "table" and depth > 0 and value ~= wildkin then
                        public(value, depth - 1)
                    end
                end
            end
            public(_G, 1)
            public(snoop.replaced, 0)
            local tried = 0
            for _, value in ipairs(queue) do
                if type(value) == "table" and not found[value] then
                    assert(not rawget(value, "package") and not rawget(value, "loadlib"))
                end
                local ours = value == queue[1] or value == queue[2]
                for _, each in pairs(ours and value or {{ value }}) do
                    if type(each) == "function" and not found[each]
                        and (debug.getinfo(each).what == "C" or value == wildkin) then
                        tried = tried + 1
                        local _, result = pcall(each, [[{tally}]], "wk_plugin_entry")
                        assert(type(result) ~= "function", "it has got hold of loadlib")
                        pcall(each, [[{made}]], "w")
                        pcall(each, "../made", {{ ["../made"] = "x", ["Server/../../made"] = "x" }})
                        pcall(each, {{ x = 0 / 0, y = 1e300, id = -1 }}, {{}}, {{}})
                    end
                end
            end
            assert(not pcall(io.open, [[{server.mod}/wildkin.ini]], "a"))
            return tried""")
        assert tried > 25
        assert not list(server.folder.rglob("made*"))
        assert "luanti_tally" not in Path(f"/proc/{server.process.pid}/maps").read_text()
        assert "tally" not in json.dumps(server.lua('return wildkin.command("plugin list")'))

        guest = server.join("guest")
        guest.say("/wildkin spawn Wolf")
        server.until(lambda: any("privileges" in line for line in guest.chat), "a refusal")
        owner = server.join("owner")
        owner.say(f"/wildkin plugin load {tally}")
        server.until(lambda: "that command cannot be run from the game" in owner.chat, "a refusal")
        assert server.lua('return count("Wolf")') == 0
        level_ground(server)
        server.lua("""
            local probe = wait(function() return wildkin.spawn("Sheep", at(0, 0)) end)
            wait(function() return probe:get().body.loaded end)
            pass(1)""")
        owner.say("/wildkin spawn Wolf 2")
        server.until(lambda: "Spawned Wolf." in owner.chat, "an answer")
        owner.say("/wildkin list Wolf")
        server.until(lambda: any("role: Wolf" in form for form in owner.forms), "a long answer")


def test_the_server_goes_on_without_wildkin():
    def untrusted(server):
        server.settings["secure.trusted_mods"] = ""

    def without_library(server):
        (server.mod / "runtime/bridge.so").unlink()

    def misconfigured(server):
        (server.mod / "wildkin.ini").write_text("[server]\nthreads = many\n")

    for spoil, cause in [(untrusted, "add wildkin to secure.trusted_mods"),
                         (without_library, "bridge.so"), (misconfigured, "wildkin.ini:2")]:
        with Server(MOD) as server:
            server.add_mod(HERE / "mods/kennel")
            spoil(server)
            server.start()
            assert any(cause in line for line in server.complaints())
            assert cause in server.lua('return select(2, wildkin.spawn("Wolf", vector.zero()))')


if __name__ == "__main__":
    globals()["test_" + sys.argv[2]]()
