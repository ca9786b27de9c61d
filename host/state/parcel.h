/* A set of entities as bytes, for another world. docs/reference/formats.md has the format. */
#ifndef HOST_PARCEL_H
#define HOST_PARCEL_H

#include <wildkin/server/snapshot.h>

/* What its checksum is made with, in place of a component's name. */
#define PARCEL_SEAL "parcel"

void parcel_pack(wk_host *host, const wk_list *entities, double date, wk_list *bytes);
wk_status parcel_unpack(wk_plugin *caller, const wk_parcel *parcel, wk_list *entities);

#endif
