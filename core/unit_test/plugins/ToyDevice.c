/* Three devices for one thread's tests. They do their work at once, and never tell Weft where their memory is. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include "ToyDevice.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* NOLINTBEGIN(misc-unused-parameters): C99 cannot leave one unnamed */
#pragma GCC diagnostic ignored "-Wunused-parameter"

enum { toy_devices = 3, toy_memory_bytes = 1 << 24 };

struct WeftEvent {
  struct timespec time;
};
struct WeftMemory {
  char* data;
};

static const char* failure = "";

WeftStatus fail(const char* cause) {
  failure = cause;
  return WEFT_STATUS_FAILED;
}

static const char* last_error(void) { return failure; }

char* at(WeftAddress address) { return address.memory ? address.memory->data + address.offset : address.host; }

static WeftStatus device_count(int32_t* count) {
  *count = toy_devices;
  return WEFT_STATUS_OK;
}

static WeftStatus describe(int32_t device, WeftDeviceInfo* info) {
  snprintf(info->name, sizeof info->name, "Toy %d", (int)device);
  info->memory_bytes = toy_memory_bytes;
  info->threads_per_block = 1;
  for (int axis = 0; axis < 3; ++axis) info->block_extents[axis] = info->grid_extents[axis] = 1;
  info->maps_pinned_memory = info->maps_registered_memory = 1;
  return WEFT_STATUS_OK;
}

static WeftStatus memory_use(int32_t device, uint64_t* free_bytes, uint64_t* total_bytes) {
  return fail("the toy keeps no accounts");
}

static WeftStatus create_stream(int32_t device, int32_t priority, WeftStream** stream) {
  *stream = malloc(sizeof **stream);
  (*stream)->device = device;
  return WEFT_STATUS_OK;
}

static WeftStatus record_event(WeftStream* stream, int32_t is_timed, WeftEvent** event) {
  *event = malloc(sizeof **event);
  clock_gettime(CLOCK_MONOTONIC, &(*event)->time);
  return WEFT_STATUS_OK;
}

static void destroy_stream(WeftStream* stream) { free(stream); }
static void release_event(WeftEvent* event) { free(event); }
static WeftStatus stream_is_done(WeftStream* stream) { return WEFT_STATUS_OK; }
static WeftStatus event_is_done(WeftEvent* event) { return WEFT_STATUS_OK; }
static WeftStatus order_after(WeftStream* stream, WeftEvent* event) { return WEFT_STATUS_OK; }

static WeftStatus nanoseconds_between(WeftEvent* first, WeftEvent* second, int64_t* nanoseconds) {
  *nanoseconds = (second->time.tv_sec - first->time.tv_sec) * 1000000000 + second->time.tv_nsec - first->time.tv_nsec;
  return WEFT_STATUS_OK;
}

static WeftStatus register_memory(int32_t device, void* host, size_t bytes, WeftMemory** memory) {
  *memory = malloc(sizeof **memory);
  (*memory)->data = host;
  return WEFT_STATUS_OK;
}

static void unregister_memory(WeftMemory* memory) { free(memory); }

static WeftStatus allocate(int32_t device, int32_t kind, size_t bytes, WeftMemory** memory, void** host) {
  void* data = NULL;
  if (bytes > toy_memory_bytes || posix_memalign(&data, 256, bytes) != 0) return WEFT_STATUS_OUT_OF_MEMORY;
  if (kind != WEFT_MEMORY_DEVICE) *host = data;
  return register_memory(device, data, bytes, memory);
}

static void deallocate(WeftMemory* memory) {
  free(memory->data);
  free(memory);
}

static WeftStatus copy(WeftStream* stream, WeftAddress to, WeftAddress from, size_t bytes) {
  memmove(at(to), at(from), bytes);
  return WEFT_STATUS_OK;
}

static WeftStatus fill(WeftStream* stream, WeftAddress to, uint32_t word, size_t word_bytes, size_t count) {
  if (word_bytes == 1) memset(at(to), (int)word, count);
  for (size_t i = 0; word_bytes == 4 && i < count; ++i) memcpy(at(to) + 4 * i, &word, 4);
  return WEFT_STATUS_OK;
}

static WeftStatus call_back(WeftStream* stream, void (*function)(void*), void* data) {
  function(data);
  return WEFT_STATUS_OK;
}

double get(const char* data, int32_t type, size_t i) {
  switch (type) {
    case WEFT_TYPE_FLOAT: return ((const float*)data)[i];
    case WEFT_TYPE_DOUBLE: return ((const double*)data)[i];
    case WEFT_TYPE_INT32: return ((const int32_t*)data)[i];
    default: return (double)((const int64_t*)data)[i];
  }
}

void put(char* data, int32_t type, size_t i, double value) {
  switch (type) {
    case WEFT_TYPE_FLOAT: ((float*)data)[i] = (float)value; break;
    case WEFT_TYPE_DOUBLE: ((double*)data)[i] = value; break;
    case WEFT_TYPE_INT32: ((int32_t*)data)[i] = (int32_t)value; break;
    default: ((int64_t*)data)[i] = (int64_t)value;
  }
}

static void update(char* data, int32_t type, size_t i, double term, double beta) {
  put(data, type, i, beta == 0 ? term : term + beta * get(data, type, i));
}

static WeftStatus axpby(WeftStream* stream, int32_t type, size_t count, double alpha, WeftAddress x, double beta,
                        WeftAddress y) {
  for (size_t i = 0; i < count; ++i) update(at(y), type, i, alpha * get(at(x), type, i), beta);
  return WEFT_STATUS_OK;
}

static double element(WeftMatrix matrix, int32_t type, size_t row, size_t column) {
  return get(at(matrix.data), type,
             matrix.transposed ? row * matrix.column_stride + column : column * matrix.column_stride + row);
}

static WeftStatus gemm(WeftStream* stream, int32_t type, size_t m, size_t n, size_t k, double alpha, WeftMatrix a,
                       WeftMatrix b, double beta, WeftMatrix c) {
  for (size_t j = 0; j < n; ++j)
    for (size_t i = 0; i < m; ++i) {
      double sum = 0;
      for (size_t l = 0; l < k; ++l) sum += element(a, type, i, l) * element(b, type, l, j);
      update(at(c.data), type, j * c.column_stride + i, alpha * sum, beta);
    }
  return WEFT_STATUS_OK;
}

double combine(int32_t operation, double a, double b) {
  switch (operation) {
    case WEFT_REDUCE_SUM: return a + b;
    case WEFT_REDUCE_PRODUCT: return a * b;
    case WEFT_REDUCE_MIN: return a < b ? a : b;
    default: return a > b ? a : b;
  }
}

static WeftStatus all_reduce(const WeftRank* ranks, size_t rank_count, int32_t type, size_t count, int32_t operation) {
  for (size_t i = 0; i < count; ++i) {
    double result = get(at(ranks[0].from), type, i);
    for (size_t rank = 1; rank < rank_count; ++rank)
      result = combine(operation, result, get(at(ranks[rank].from), type, i));
    for (size_t rank = 0; rank < rank_count; ++rank) put(at(ranks[rank].to), type, i, result);
  }
  return WEFT_STATUS_OK;
}

static WeftStatus broadcast(const WeftRank* ranks, size_t rank_count, size_t root, size_t bytes) {
  for (size_t rank = 0; rank < rank_count; ++rank) memmove(at(ranks[rank].to), at(ranks[root].from), bytes);
  return WEFT_STATUS_OK;
}

static char trace[256];
static WeftMemory trace_memory = {trace};

void note(const char* before, const char* label) {
  const size_t used = strlen(trace);
  snprintf(trace + used, sizeof trace - used, "%s%s", before, label);
}

static void push_range(const char* label) { note("(", label); }
static void pop_range(void) { note(")", ""); }
static void mark(const char* label) { note("!", label); }
static void stop_tracing(void) { note("]", ""); }
static WeftStatus start_tracing(void) {
  note("[", "");
  return WEFT_STATUS_OK;
}

/* Whatever its image, a module has the kernel `store(int32_t* to, int32_t value)`. */

static WeftStatus load(int32_t device, const char* image, size_t bytes, const char* path, WeftModule** module) {
  *module = malloc(1);
  return WEFT_STATUS_OK;
}

static WeftStatus find_kernel(WeftModule* module, const char* name, WeftKernel** kernel, WeftKernelInfo* info) {
  static const WeftParameter parameters[] = {{WEFT_PARAMETER_POINTER, sizeof(void*)}, {WEFT_PARAMETER_VALUE, 4}};
  if (strcmp(name, "store") != 0) return WEFT_STATUS_NOT_FOUND;
  *kernel = malloc(1);
  *info = (WeftKernelInfo){parameters, 2, 1};
  return WEFT_STATUS_OK;
}

static void unload(WeftModule* module) { free(module); }
static void release_kernel(WeftKernel* kernel) { free(kernel); }

static WeftStatus launch(WeftStream* stream, WeftKernel* kernel, const WeftLaunchShape* shape,
                         const WeftArgument* arguments, size_t count) {
  if (arguments[0].address.memory == NULL) return fail("the toy does not know that memory");
  memcpy(at(arguments[0].address), arguments[1].value, 4);
  return WEFT_STATUS_OK;
}

static WeftStatus find_symbol(WeftModule* module, const char* name, WeftMemory** memory, size_t* bytes) {
  if (strcmp(name, "trace") != 0) return WEFT_STATUS_NOT_FOUND;
  *memory = &trace_memory;
  *bytes = sizeof trace;
  return WEFT_STATUS_OK;
}

/* NOLINTEND(misc-unused-parameters) */

WeftPlugin toy_table(void) {
  static const WeftModuleTable modules = {sizeof modules, load,   unload,     find_kernel,
                                          release_kernel, launch, find_symbol};
  static const WeftBlasTable blas = {sizeof blas, axpby, gemm};
  static const WeftCollectiveTable collectives = {
      .size = sizeof collectives, .all_reduce = all_reduce, .broadcast = broadcast};
  static const WeftTracingTable tracing = {sizeof tracing, push_range, pop_range, mark, start_tracing, stop_tracing};
  return (WeftPlugin){.version = WEFT_PLUGIN_VERSION,
                      .size = sizeof(WeftPlugin),
                      .name = "Toy",
                      .priority = -5,
                      .last_error = last_error,
                      .device_count = device_count,
                      .describe = describe,
                      .memory_use = memory_use,
                      .create_stream = create_stream,
                      .destroy_stream = destroy_stream,
                      .query_stream = stream_is_done,
                      .wait_for_stream = stream_is_done,
                      .record_event = record_event,
                      .release_event = release_event,
                      .query_event = event_is_done,
                      .wait_for_event = event_is_done,
                      .order_after = order_after,
                      .nanoseconds_between = nanoseconds_between,
                      .allocate = allocate,
                      .deallocate = deallocate,
                      .copy = copy,
                      .fill = fill,
                      .call_back = call_back,
                      .register_memory = register_memory,
                      .unregister_memory = unregister_memory,
                      .modules = &modules,
                      .blas = &blas,
                      .collectives = &collectives,
                      .tracing = &tracing};
}
