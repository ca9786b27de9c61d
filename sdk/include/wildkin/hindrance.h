/* Slowing, or hastening, a player whom `walk` or `stroll` is moving. */
#ifndef WILDKIN_HINDRANCE_H
#define WILDKIN_HINDRANCE_H

/* An event for other plugins to emit, in any phase. Its entity is the player, and its payload a
 * double from 0 up, which scales the speed of their next move only. Several multiply. */
#define WK_EVENT_HINDER_PLAYER "hinder_player"

#endif
