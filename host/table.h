#ifndef HOST_TABLE_H
#define HOST_TABLE_H

#include <wildkin/detail/host_table.h>

/* What every plugin is given. */
extern const wk_host_table host_table;

#endif
