#pragma once

#include <weft/Device/Plugin/weft_plugin.h>

/* With every part that the interface was first released with. It also compiles against the header in released/. */
WeftPlugin toy_table(void);

/* These add the later parts. The last goes over the others. */
void add_collectives(WeftPlugin* table);
void add_fft(WeftPlugin* table);
void add_queues(WeftPlugin* table);

/* What the toy's files share. */

struct WeftStream {
  int32_t device;
};

WeftStatus fail(const char* cause);
char* at(WeftAddress address);
/* Arithmetic: every type goes through double. */
double get(const char* data, int32_t type, size_t i);
void put(char* data, int32_t type, size_t i, double value);
double combine(int32_t operation, double a, double b);
/* Adds to a text, which every module has as its symbol "trace". */
void note(const char* before, const char* label);
