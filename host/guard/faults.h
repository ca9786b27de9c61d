/* What follows a fault that the guard has contained: naming it, and taking the plugin out. */
#ifndef HOST_FAULTS_H
#define HOST_FAULTS_H

#include "loading/generation.h"

/* Stops all calls into the plugin. Only its first fault is kept. Any thread. */
void faults_record(hosted_plugin *culprit, const fault *seen);

/* Puts into words the generation's faults that are not yet named. Serial. */
void faults_name(const generation *current);

/* Its first plugin that has faulted, or NULL. */
hosted_plugin *faults_find(const generation *current);

/* A fault in a plugin's last moments holds for the plugin that takes over with the same code. */
void faults_hand_on(const hosted_plugin *leaving, const generation *survivor);

/* Removes the faulted plugins and those that need them, unless a plugin's frame is on the stack. */
void faults_settle(wk_host *host);

enum { LONGEST_CALL = 200 };

/* Such as `matches of Sensor "Ore"`. Safe in a signal handler. */
void describe_call(wk_call call, char *words, size_t size);

/* A command-line tool takes as long as it likes. */
static inline bool is_tool_call(wk_call call)
{
    return strcmp(call.entry->registry, "tool") == 0;
}

#endif
