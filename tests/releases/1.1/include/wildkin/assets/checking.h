/* What only `wildkin check` hears: the game's rules where they are stricter than Wildkin's, and
 * mistakes that load. Since 1.1. */
#ifndef WILDKIN_ASSETS_CHECKING_H
#define WILDKIN_ASSETS_CHECKING_H

#include <wildkin/assets.h>

/* Reports what Wildkin can run and the game takes worse. `in_game` is its level in a pack that is
 * meant for the game: WK_ERROR where a source says that the game refuses it, and WK_WARNING where
 * that is inferred. `here` is its level for a server and in a pack with "Target": "Wildkin":
 * WK_WARNING if it is a mistake there too, and otherwise WK_INFO. Only `here` decides whether what
 * is being read is discarded. [build] */
WK_PRINTF(6, 7)
static inline void wk_game_problem(wk_reader *reader, wk_level in_game, wk_level here,
                                   const wk_json *where, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    reader->assets->table->game_problem(reader, in_game, here, where, code, format, arguments);
    va_end(arguments);
}

/* The usual case: the game refuses it, and it is no mistake in Wildkin. */
#define WK_GAME_REFUSES(reader, ...) wk_game_problem(reader, WK_ERROR, WK_INFO, __VA_ARGS__)

/* Says that the string `id` names a file which is only read later, as a role is. If that lies in a
 * pack that is not being checked and proves broken, it is reported at `id`. [build] */
static inline void wk_depend_on(wk_reader *reader, const wk_entry *kind, const wk_json *id,
                                wk_level level)
{
    reader->assets->table->depend_on(reader, kind, id, level);
}

typedef enum wk_client_name { WK_SOUND_EVENT, WK_TRANSLATION_KEY } wk_client_name;

/* Reports a name that only a client looks up, if the packs define such names and lack this one.
 * `name` is an attribute as written, so it may be NULL or computed. [build] */
static inline void wk_check_client_name(wk_reader *reader, wk_client_name kind, const wk_json *name)
{
    reader->assets->table->check_name(reader, (int)kind, name);
}

/* Where a type is not registered but is declared to exist elsewhere, as in a Java mod, the entry of
 * this registry that is named for its kind stands in. It is a descriptor of that kind, and its
 * attributes all take their defaults. */
#define WK_STAND_INS "stand-in"
/* Each entry's name is a pattern such as Tamework*, which declares the types that it matches. */
#define WK_STAND_IN_PATTERNS "stand-in pattern"

/* Whether a pack or a pattern declares the type; a NULL `kind` means any. Unless NULL, `provides`
 * gets a sensor's WK_PLAYER_TARGET and the like. From ready on. [any] */
static inline bool wk_is_declared_type(wk_assets *assets, const char *kind, const char *name,
                                       uint32_t *provides)
{
    return assets->table->declared_type(assets, kind, name, provides);
}

#endif
