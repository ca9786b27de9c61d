/* What happens to the server. Only the land is ever new: names, edits and orders for chunks are
 * state that it was asked to keep, so each round takes back its own or uses them again. */
#include "soak.h"

#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { TRAVELLERS = 3, LEAP = 2000, SPEED = 7 };

static const char *const chores[ROUNDS_IN_A_PERIOD] = {
    "plugin reload hunger",
    "pack reload",
    "load",
    "plugin reload npc",
    "config reload",
    "load",
    "plugin reload world",
    "pack problems",
    "plugin unload hunger",
    "plugin load " EXAMPLE_MOD("hunger"),
    "pack reload",
    "load",
};

static const char *const visitors[] = {"Wolf",     "Sheep",       "Skeleton",
                                       "Summoner", "Sheep_Armed", "Barrow_King"};

static int ground_at(server *self, int x, int z)
{
    return (int)number_at(order(self, "look %d 0 %d", x, z), "ground");
}

/* A block comes and goes, so the chunk is as it was. */
static void build_and_break(server *self, int who, int x, int z)
{
    int y = ground_at(self, x, z) + 12;
    order(self, "block place traveller%d %d %d %d Planks", who, x, y, z);
    order(self, "block break traveller%d %d %d %d", who, x, y, z);
    order(self, "fill %d %d %d %d %d %d Stone", x, y + 60, z, x + 40, y + 62, z + 3);
    order(self, "fill %d %d %d %d %d %d Empty", x, y + 60, z, x + 40, y + 62, z + 3);
}

/* Each sets out from land that nobody has seen, and leaves wildlife and litter behind. */
static void send_traveller(server *self, int who, int round)
{
    int x = (round + 1) * LEAP;
    int z = (who + 1) * LEAP;
    if (round % TRAVELLERS == who) {
        attempt(self, "remove traveller%d", who);
    }
    order(self, "player traveller%d %d %d %d", who, x, ground_at(self, x, z), z);
    order(self, "wear traveller%d Armor_Mail", who);
    order(self, "drop Coin %d %d %d 3", x, ground_at(self, x, z), z);
    build_and_break(self, who, x + 2, z);
    order(self, "path way%d %d 0 %d %d 0 %d", who, x, z, x + LEAP, z + LEAP / 2);
    order(self, "stroll traveller%d way%d %d", who, who, SPEED);
}

static void revive_robin(server *self)
{
    order(self, "player Robin 13 0 -15");
    order(self, "stroll Robin road 7.5");
}

/* He starts a fight, and is watched as the inspector would. */
static void bring_visitor(server *self, int round)
{
    order(self, "spawn %s 6 0 -12 as visitor", visitors[(size_t)round % WK_COUNT(visitors)]);
    order(self, "damage visitor 1 by Robin");
    order(self, "trace visitor");
    order(self, "recording visitor");
}

static void see_visitor_off(server *self, int round)
{
    attempt(self, "why visitor");
    if (attempt(self, "export visitor")) {
        order(self, "import %s", string_at(self->reply, "parcel"));
    }
    attempt(self, "%s visitor", round % 2 ? "remove" : "kill");
}

static void hang_up(int line)
{
    char answer[16] = "";
    assert_true(recv(line, answer, sizeof answer - 1, MSG_DONTWAIT) > 0);
    assert_contains(answer, "200");
    close(line);
}

void do_chore(server *self, int round)
{
    const char *chore = chores[round % ROUNDS_IN_A_PERIOD];
    if (strcmp(chore, "load") == 0) {
        order(self, "save");
    }
    order(self, "%s", chore);
}

void play_round(server *self, int round, int ticks)
{
    for (int who = 0; who < TRAVELLERS; who++) {
        send_traveller(self, who, round);
    }
    revive_robin(self);
    attempt(self, "remove visitor");
    bring_visitor(self, round);
    int clients[] = {call_server(self, "/api/events"), call_server(self, "/metrics"),
                     call_server(self, "/api/positions?view=-99,-99,99,99")};
    pass_time(self, ticks / 4);

    order(self, "chunk unload 16 8");
    see_visitor_off(self, round);
    pass_time(self, ticks / 4);

    order(self, "chunk load 16 8");
    order(self, "list");
    for (size_t i = 0; i < WK_COUNT(clients); i++) {
        hang_up(clients[i]);
    }
    pass_time(self, ticks - ticks / 4 * 2);
}
