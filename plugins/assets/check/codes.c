/* Every diagnostic code that the shipped plugins use, and `wildkin codes`, which lists them. The
 * table in docs/compatibility.md is made from this one. */
#include "check/check.h"
#include "text.h"

#include <stdio.h>

#define REFERENCE "the reference"
#define SCHEMAS "the schemas"
#define HANDBOOK "the handbook"
#define LOGS "server logs and fixes in published mods"
#define INFERRED "inferred"
#define OURS "Wildkin's own"

typedef struct code_entry {
    const char *code;
    const char *meaning;
    const char *fix;
    const char *source;
    bool one_cause;
} code_entry;

/* clang-format off */
static const code_entry codes[] = {
    {"ambiguous-type", "Two mods have a type of that name.", "Write `mod:Type`.", OURS, true},
    {"bad-encoding", "The file's bytes are not text.", "Save it as UTF-8.", OURS, false},
    {"bad-expression", "A `Compute` does not parse, or its types do not fit.", "Mend it at the column shown.", HANDBOOK, false},
    {"bad-json", "The file is not JSON.", "Mend it at the place shown.", OURS, false},
    {"bad-modify", "`Modify` holds an object or instructions.", "Write a Generic role, or pass a component's id.", HANDBOOK, false},
    {"bad-parameter", "A parameter is malformed, or its `Value` computes from other parameters.", "Give it a plain `Value`, and compute where it is used.", SCHEMAS "; " LOGS, false},
    {"bad-patch", "A patch is malformed, or does not fit its target, which then stays as it was.", "Mend its path or operation.", "Hytalor's and Patchwork's documents", true},
    {"bad-state", "A state's name is malformed.", "Write `Main`, `Main.Sub` or `.Sub`.", REFERENCE, false},
    {"broken-asset", "The asset that is named has an error.", "Mend that asset.", INFERRED " from `missing-asset`", true},
    {"broken-reference", "The template, component or role that is named has an error.", "Mend that file.", HANDBOOK, true},
    {"broken-type", "A plugin declares this type wrongly.", "Mend the plugin.", OURS, true},
    {"cannot-breathe", "It breathes in neither air nor water.", "Make one of them true.", REFERENCE, false},
    {"cannot-spawn", "No place can satisfy a spawn entry.", "Change what the message names.", INFERRED, false},
    {"conflict", "Attributes contradict each other, or (a warning) two packs define one id.", "Drop one of the two.", REFERENCE "; for packs, " HANDBOOK, false},
    {"cycle", "References or parents lead back to their start.", "Break the chain that is shown.", INFERRED, false},
    {"duplicate-id", "One id occurs twice in a pack, or one controller in a role.", "Rename or remove one.", INFERRED, false},
    {"duplicate-item", "A list names one attitude or choice twice, or a sensor has two filters of one type.", "Keep one.", REFERENCE "; " LOGS, false},
    {"duplicate-key", "An object has a key twice, and the later counts.", "Keep one.", INFERRED, false},
    {"empty-spawn-list", "A spawner has nobody to spawn.", "Add an entry with a weight.", SCHEMAS, false},
    {"empty-value", "A text or list that must hold something is empty.", "Fill it, or leave it out.", REFERENCE, false},
    {"failed-validation", "A parameter fails its `Validate`.", "Give a value that passes.", SCHEMAS, false},
    {"limit", "One of Wildkin's stated limits is passed.", "Split or shrink it.", OURS, false},
    {"misplaced-comment", "A comment stands directly under `Modify` or `Parameters`.", "Move it out by one level.", HANDBOOK, true},
    {"missing-asset", "No loaded pack has the id. An error once the game's own pack is loaded.", "Mend the id, or add the asset.", SCHEMAS "; " LOGS, true},
    {"missing-attribute", "A required attribute is absent, such as `Interfaces` beside a computed `Reference`.", "Add it.", REFERENCE "; " LOGS, false},
    {"missing-dependency", "The manifest needs a pack that is not loaded.", "Give it with `--pack`.", OURS, true},
    {"missing-reference", "No loaded pack has the template or component.", "Mend the id, or give the base pack.", HANDBOOK, true},
    {"missing-role", "No spawnable role has the id.", "Mend the id, or give the base pack.", HANDBOOK, true},
    {"never-set", "A flag, timer, alarm, target slot or beacon is read, and nothing sets it.", "Mend the name, or set it.", INFERRED, true},
    {"no-effect", "It loads, and does nothing.", "Add what the message names, or remove it.", INFERRED "; for untagged attacks, " HANDBOOK, true},
    {"not-computable", "The game takes no `Compute` for this attribute.", "Write its value, or switch between two elements with `Enabled`.", REFERENCE, true},
    {"not-portable", "With `--portable`: only Wildkin has this type, attribute or layout.", "Use the format's own.", SCHEMAS, true},
    {"not-simulated", "The game has this, but no source says how it is written or what it does.", "Nothing, for the game; here it does as the message says.", OURS, true},
    {"out-of-order", "One attribute must be at most another. A warning when one took its default.", "Write both.", REFERENCE, false},
    {"out-of-range", "A number is outside its bounds.", "Keep within them.", REFERENCE "; " SCHEMAS, false},
    {"pack-layout", "There is nothing to read, or a folder's name is nearly right.", "Put the files under `Server/`.", OURS, false},
    {"pack-order", "Two packs each ask to load first.", "Drop one of the two entries.", INFERRED, false},
    {"plugin-fault", "The plugin that reads this has crashed.", "Mend the plugin.", OURS, true},
    {"state-count", "A component gets more or fewer states than it imports.", "Match `_ExportStates` to `_ImportStates`.", "the tutorial", false},
    {"strict-json", "A comment, a trailing comma, `020`, `.5` or UTF-16. Outside roles, all but the last only warn.", "Write plain JSON in UTF-8.", LOGS, true},
    {"unknown-action", "An action set names an action that the evaluator lacks.", "Add it to `AvailableActions`.", HANDBOOK, true},
    {"unknown-animation", "The role's model has no such animation.", "Mend the name, or add it to `AnimationSets`.", INFERRED, true},
    {"unknown-attribute", "The key has no effect.", "Mend its spelling, or remove it.", HANDBOOK, true},
    {"unknown-choice", "The word is none of the attribute's choices.", "Pick one that is listed.", SCHEMAS, true},
    {"unknown-controller", "The role lacks the motion controller.", "Add it to `MotionControllerList`.", INFERRED, true},
    {"unknown-identifier", "An expression uses a name that its file does not declare.", "Add it to `Parameters`.", HANDBOOK, true},
    {"unknown-instruction", "No instruction has that `Name`.", "Mend the name.", INFERRED, true},
    {"unknown-parameter", "`Modify` sets a parameter that the other file lacks or keeps private.", "Mend the name, or remove it.", HANDBOOK, true},
    {"unknown-sound", "No loaded pack has the sound event.", "Mend the id, or add the sound.", SCHEMAS, true},
    {"unknown-state", "The role has no such state, or the component does not import it.", "Mend the name.", HANDBOOK "; " LOGS, true},
    {"unknown-translation", "No loaded language file has the key.", "Add it to a file under `Server/Languages`.", INFERRED, true},
    {"unknown-type", "No loaded plugin has the `Type`. A warning for an interaction.", "Mend it, or declare a Java mod's with `wildkin new types`.", SCHEMAS, true},
    {"unlinked-state", "A state is set and never tested, or the reverse.", "Add the other half.", "the tutorial", false},
    {"unmet-need", "An element needs what its sensor does not provide.", "Use a sensor that does.", REFERENCE, false},
    {"unreachable", "An earlier instruction always matches.", "Give that one a `Sensor`, or `Continue`.", INFERRED, false},
    {"unreadable", "The archive or file cannot be read.", "See the reason given.", OURS, false},
    {"unused-parameter", "A parameter is given a value that no expression uses.", "Compute from it, or remove it.", INFERRED, true},
    {"wrong-case", "A type, key, parameter or spawned role is in the wrong letter case. A warning where the game only passes it over.", "Spell it as shown.", SCHEMAS "; " HANDBOOK, true},
    {"wrong-class", "A component's `Class` does not fit where it is used.", "Refer to one of that class.", SCHEMAS, false},
    {"wrong-context", "The element cannot work in this list or file.", "Move it.", REFERENCE "; " HANDBOOK, false},
    {"wrong-interface", "A component's `Interface` is not among the reference's.", "Pick another, or list it.", SCHEMAS, false},
    {"wrong-type", "The value has the wrong shape, such as one value for a list or range.", "Write it as shown.", SCHEMAS, false},
};
/* clang-format on */

static const code_entry *find_code(const char *code)
{
    for (size_t i = 0; i < WK_COUNT(codes); i++) {
        if (same_word(codes[i].code, code)) {
            return &codes[i];
        }
    }
    return NULL;
}

bool has_one_cause(const char *code)
{
    const code_entry *entry = find_code(code);
    return entry && entry->one_cause;
}

typedef struct codes_arguments {
    wk_text code;
} codes_arguments;

static const wk_field codes_fields[] = {
    WK_TEXT(codes_arguments, code, "CODE", .help = "Only this one."),
};

static void print_as_json(wk_plugin *plugin, const code_entry *first, const code_entry *end)
{
    wk_reply *reply = wk_reply_create(plugin);
    wk_put_list(reply, "codes");
    for (const code_entry *each = first; each < end; each++) {
        wk_put_object(reply, NULL);
        wk_put_string(reply, "code", each->code);
        wk_put_string(reply, "meaning", each->meaning);
        wk_put_string(reply, "fix", each->fix);
        wk_put_string(reply, "source", each->source);
        wk_put_end(reply);
    }
    wk_put_end(reply);
    puts(wk_reply_text(reply));
    wk_reply_destroy(reply);
}

static wk_exit run_codes(wk_plugin *plugin, const wk_tool_call *call)
{
    const char *wanted = wk_spelling(plugin, ((const codes_arguments *)call->arguments)->code);
    const code_entry *first = *wanted ? find_code(wanted) : codes;
    if (!first) {
        wk_fail(plugin, "no code is named \"%s\"; `wildkin codes` lists them", wanted);
        return WK_EXIT_FINDINGS;
    }
    const code_entry *end = *wanted ? first + 1 : codes + WK_COUNT(codes);
    if (strcmp(call->format, "json") == 0) {
        print_as_json(plugin, first, end);
        return WK_EXIT_OK;
    }
    for (const code_entry *each = first; each < end; each++) {
        printf("%s\n  %s %s\n  Source: %s\n", each->code, each->meaning, each->fix, each->source);
    }
    return WK_EXIT_OK;
}

void add_codes_tool(wk_plugin *plugin)
{
    WK_ADD_TOOL(plugin, .name = "codes", .help = "Explains the codes that `check` reports.",
                .config = WK_LAYOUT(codes_arguments, codes_fields), .run = run_codes);
}
