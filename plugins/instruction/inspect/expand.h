/* A role as JSON, with its references expanded and its expressions computed. */
#ifndef INSTRUCTION_EXPAND_H
#define INSTRUCTION_EXPAND_H

#include "compile/builder.h"

/* A tree in the builder's arena, in which each value stands where it came from. NULL, or only a
 * part of the role, if the builder's reader has errors afterwards. */
const wk_json *expand_role(builder *build, const wk_json *file);

#endif
