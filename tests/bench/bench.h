/* The benchmarks. Each prints its own figures; main.c lists them. */
#ifndef TESTS_BENCH_H
#define TESTS_BENCH_H

#include "harness.h"

double wall_seconds(void);
/* Of all the process's threads. */
double cpu_seconds(void);
/* Sorts the values. */
double median(double *values, size_t count);

/* suite.c */
void bench_tree(void);
void bench_crowd(void);
void bench_flock(void);
void bench_wilds(void);
void bench_threads(void);
void bench_crush(void);
void bench_animals(void);
void bench_kinds(void);

void bench_checking(void);
void bench_clients(void);
void bench_commands(void);
void bench_authors(void);
void bench_inspector(void);
void bench_paths(void);
void bench_phases(void);
void bench_reload(void);
void bench_saves(void);
void bench_walkers(void);

#endif
