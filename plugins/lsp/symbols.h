/* The things that have a definition: assets, parameters and states. */
#ifndef LSP_SYMBOLS_H
#define LSP_SYMBOLS_H

#include "shapes.h"

typedef enum symbol_kind { SYMBOL_NONE, SYMBOL_ASSET, SYMBOL_PARAMETER, SYMBOL_STATE } symbol_kind;

typedef struct symbol {
    symbol_kind kind;
    const char *name;
    span mention;              /* under the cursor */
    parsed_file owner;         /* in which it is defined */
    const syntax *declaration; /* NULL for an asset, which is its whole file */
} symbol;

symbol symbol_at(const request *asked);

#endif
