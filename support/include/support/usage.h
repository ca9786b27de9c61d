/* How arguments are written, for help and for errors. */
#ifndef SUPPORT_USAGE_H
#define SUPPORT_USAGE_H

#include <support/containers.h>

/* A command writes its keywords bare, and a tool with two dashes. */
typedef enum argument_style { STYLE_COMMAND, STYLE_TOOL } argument_style;

/* Appends such a line as "ROLE X Y Z [as NAME]", with a space before each part. */
void describe_arguments(buffer *usage, const wk_layout *layout, argument_style style);
void describe_argument(buffer *usage, const wk_field *field, argument_style style);
/* Such as "@near:WHO,RADIUS". */
void describe_selector(buffer *usage, const wk_entry *entry);

static inline bool is_switch(const wk_field *field)
{
    return field->keyword && field->type == WK_TYPE_BOOL;
}

#endif
