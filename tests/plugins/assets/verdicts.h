/* Small packs for the tests of `check`, over a stand-in for the game's own. */
#ifndef TESTS_ASSETS_VERDICTS_H
#define TESTS_ASSETS_VERDICTS_H

#include "shop.h"

#define LOOKS "'MaxHealth': 10, 'Appearance': 'Beast', 'NameTranslationKey': 'server.beast'"
#define WALKER LOOKS ", 'MotionControllerList': [{'Type': 'Walk'}]"
#define ROLE(keys) "{'Type': 'Generic', " WALKER ", " keys "}"
#define DOING(instructions) ROLE("'Instructions': [" instructions "]")

static inline const char *named_pack(const char *folder, const char *name, const char *more)
{
    write_file(
        folder, "manifest.json",
        quoted(text_of("{'Group': 'Hytale', 'Name': '%s', 'Version': '1.2.0'%s}", name, more)));
    return folder;
}

static inline const char *new_pack(void)
{
    return named_pack(scratch_folder(), "Mine", "");
}

static inline const char *put_role(const char *pack, const char *id, const char *json)
{
    return write_asset(pack, "NPC/Roles", id, json);
}

/* Cub is a variant of Template_Beast, which uses the component Roam. */
static inline const char *game_pack(void)
{
    static const char *game;
    if (game) {
        return game;
    }
    game = named_pack(scratch_folder(), "Hytale", "");
    write_asset(game, "Models", "Beast", "{'EyeHeight': 1, 'AnimationSets': {'Howl': {}}}");
    write_asset(game, "Audio/SoundEvents", "Growl", "{}");
    write_file(game, "Server/Languages/en-US/server.lang", "beast = Beast\n");
    write_asset(game, "Item/RootInteractions", "Bite", "{'Tags': {'Attack': ['Melee']}}");
    write_asset(game, "Item/RootInteractions", "Untagged", "{}");
    put_role(game, "Roam",
             "{'Type': 'Component', 'Class': 'Instruction', 'Interface': 'Idle',"
             "'Parameters': {'Pace': {'Value': 0.5}}, 'Content':"
             "{'BodyMotion': {'Type': 'Wander', 'RelativeSpeed': {'Compute': 'Pace'}}}}");
    put_role(game, "Template_Beast",
             "{'Type': 'Abstract', " WALKER ", 'Parameters': {'Sight': {'Value': 5},"
             "'Spare': {'Value': 1}}, 'Instructions': [{'Tag': 'Look', 'Sensor': {'Type': 'Player',"
             "'Range': {'Compute': 'Sight'}}}, {'Tag': 'Roam', 'Reference': 'Roam',"
             "'Modify': {'Pace': 0.2}}]}");
    put_role(game, "Cub", "{'Type': 'Variant', 'Reference': 'Template_Beast'}");
    return put_role(game, "Minnow",
                    "{'Type': 'Generic', " LOOKS ", 'MotionControllerList': [{'Type': 'Dive'}]}");
}

static inline run_result check_over_game(const char *what, const char *options)
{
    return run_shell(PROGRAM " check %s --pack %s %s", what, game_pack(), options);
}

/* What `check` prints, having ended with this status. */
static inline const char *verdict_of(const char *what, const char *options, int status)
{
    run_result result = check_over_game(what, options);
    if (result.status != status) {
        fail_msg("the status is %d, not %d: %s%s", result.status, status, result.out, result.err);
    }
    return result.out;
}

#endif
