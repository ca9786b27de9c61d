/* Role classes: files that are written and run as roles are, but stand for something other than a
 * creature, as encounters do. Their ids, templates and components mix with those of roles. Since
 * 1.1. */
#ifndef WILDKIN_INSTRUCTION_CLASSES_H
#define WILDKIN_INSTRUCTION_CLASSES_H

#include <wildkin/instruction.h>

/* `name` is the files' "Class", and that of an asset kind whose folder holds them. `config` lists
 * the keys that they take beside those for states and instructions; the owner reads those itself,
 * in the `build` of its role keys. */
typedef struct wk_role_class {
    WK_DESCRIPTOR_MEMBERS;
    const char *implied_keys; /* a JSON object: role keys that each file is taken to have */
} wk_role_class;

#define WK_ADD_ROLE_CLASS(plugin, ...)                                                             \
    wk_add_entry(plugin, "role class", WK_DESCRIBE(wk_role_class, __VA_ARGS__))

/* What the `check` of that asset kind calls. [serial] */
static inline wk_verdict wk_check_role_file(wk_instructions *instructions, const wk_json *file,
                                            const char **id)
{
    return instructions->table->check_file(instructions, file, id);
}

/* The class of the file that is being built; NULL for a plain role, or a component that is checked
 * alone. [build] */
static inline const wk_entry *wk_class_in_reading(wk_reader *reader)
{
    return wk_detail_role_reader(reader)->class_in_reading(reader);
}

#endif
