/* A tiny game that owns its terrain, its player and its loop, and has Wildkin run the sheep.
 *
 *     cc shepherd.c $(pkg-config --cflags --libs wildkin) -o shepherd
 *     ./shepherd PREFIX/share/wildkin/assets/wilds
 */
#include <stdio.h>
#include <wildkin/game.h>
#include <wildkin/npc.h>

enum { SIZE = 24, MOST_SHEEP = 16, FRAMES = 10 * WK_TICKS_PER_SECOND, PATH_SIZE = 4096 };

static const wk_game_box walls[] = {
    {{0, 0, 0}, {SIZE - 1, 2, 0}, "Stone"},
    {{0, 0, SIZE - 1}, {SIZE - 1, 2, SIZE - 1}, "Stone"},
    {{0, 0, 0}, {0, 2, SIZE - 1}, "Stone"},
    {{SIZE - 1, 0, 0}, {SIZE - 1, 2, SIZE - 1}, "Stone"},
};

static void draw(wk_host *host, const wk_game_player *player)
{
    char map[SIZE][SIZE];
    memset(map, '.', sizeof map);
    wk_game_npc sheep[MOST_SHEEP];
    uint32_t count = wk_game_read_npcs(host, sheep, MOST_SHEEP);
    for (uint32_t i = 0; i < count && i < MOST_SHEEP; i++) {
        wk_cell cell = wk_cell_of(sheep[i].position);
        if (cell.x >= 0 && cell.x < SIZE && cell.z >= 0 && cell.z < SIZE) {
            map[cell.z][cell.x] = 's';
        }
    }
    map[(int)player->position.z][(int)player->position.x] = '@';
    for (int z = 1; z < SIZE - 1; z++) {
        printf("#%.*s#\n", SIZE - 2, &map[z][1]);
    }
    printf("%u sheep\n", count);
}

static wk_status play(wk_host *host)
{
    if (wk_game_set_blocks(host, walls, WK_COUNT(walls)) != WK_OK ||
        !strstr(wk_host_command(host, "spawn Sheep 12 0 12 as dolly flock 5"), "\"ok\":true")) {
        return WK_FAILED;
    }
    wk_game_player player = {.name = "shepherd",
                             .position = {2, 0, 12},
                             .velocity = {2, 0, 0},
                             .yaw = -90,
                             .gait = WK_GAIT_WALKING};
    for (int frame = 1; frame <= FRAMES; frame++) {
        player.position = wk_add(player.position, wk_scale(player.velocity, WK_TICK_SECONDS));
        if (wk_game_set_players(host, &player, 1) != WK_OK) {
            return WK_FAILED;
        }
        if (frame == FRAMES / 2) {
            wk_host_command(host, "damage dolly 1 by shepherd");
        }
        wk_host_update(host);
        wk_game_event event;
        while (wk_game_take_events(host, &event, 1)) {
            const wk_damage *hit = event.payload;
            printf("Baa! Sheep %llu loses %g health.\n", wk_entity_number(event.entity),
                   hit->amount);
        }
    }
    draw(host, &player);
    return WK_OK;
}

int main(int argc, char **argv)
{
    char pack[PATH_SIZE];
    char error[PATH_SIZE];
    snprintf(pack, sizeof pack, "assets.pack=%s", argc > 1 ? argv[1] : "../../assets/wilds");
    const char *settings[] = {pack, "game.event=damaged"};
    wk_host_options options = {.size = sizeof options, .settings = settings, .setting_count = 2};
    wk_host *host = wk_host_open(&options, error, sizeof error);
    wk_status status = host ? play(host) : WK_FAILED;
    if (status != WK_OK) {
        fprintf(stderr, "shepherd: %s\n", host ? wk_host_error(host) : error);
    }
    wk_host_close(host);
    return status == WK_OK ? 0 : 1;
}
