/* The C99 interface between Weft and a plug-in that drives a kind of device. A plug-in is a shared library that defines
 * `weft_plugin`. It needs this header and nothing else of Weft's.
 *
 * Any thread may call any function, and several may at once. Weft has checked device numbers, ranges of memory, launch
 * shapes and arguments against what the plug-in has told it. No function may throw. */
#ifndef WEFT_PLUGIN_H
#define WEFT_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, performance-enum-size): this is C */

/* Changes when a member changes its place or meaning. Within a version, structures that have a `size` may gain optional
 * members at the end, and each side uses those that both know. */
#define WEFT_PLUGIN_VERSION 1

typedef int32_t WeftStatus;
enum {
  WEFT_STATUS_OK = 0,
  WEFT_STATUS_FAILED = 1, /* `last_error` says why */
  /* These are answers from the functions that name them, and failures from the others. */
  WEFT_STATUS_NOT_READY = 2,
  WEFT_STATUS_NOT_FOUND = 3,
  WEFT_STATUS_OUT_OF_MEMORY = 4
};

/* The plug-in may define these structures, or cast. Weft never looks inside one. A handle is never null. */
typedef struct WeftStream WeftStream;
typedef struct WeftEvent WeftEvent;
typedef struct WeftMemory WeftMemory;
typedef struct WeftModule WeftModule;
typedef struct WeftKernel WeftKernel;

enum { WEFT_MEMORY_DEVICE = 0, WEFT_MEMORY_PINNED = 1, WEFT_MEMORY_UNIFIED = 2 };
enum { WEFT_PRIORITY_LOW = -1, WEFT_PRIORITY_NORMAL = 0, WEFT_PRIORITY_HIGH = 1 };
enum { WEFT_TYPE_FLOAT = 0, WEFT_TYPE_DOUBLE = 1, WEFT_TYPE_INT32 = 2, WEFT_TYPE_INT64 = 3 };
enum { WEFT_REDUCE_SUM = 0, WEFT_REDUCE_PRODUCT = 1, WEFT_REDUCE_MIN = 2, WEFT_REDUCE_MAX = 3 };
enum { WEFT_PARAMETER_UNKNOWN = 0, WEFT_PARAMETER_POINTER = 1, WEFT_PARAMETER_VALUE = 2 };

/* A place in memory. All is zero for a null pointer. */
typedef struct WeftAddress {
  WeftMemory* memory; /* null for memory that the plug-in has neither allocated nor registered */
  size_t offset;      /* in bytes, from the start of `memory` */
  void* host;         /* the same place as the host sees it; null for device memory */
} WeftAddress;

/* Weft sets `size` and zeroes the rest. The plug-in sets what it knows; texts end with a zero. */
typedef struct WeftDeviceInfo {
  size_t size;
  char name[256];
  char capability[128];
  char driver_version[128];
  char runtime_version[128];
  uint64_t memory_bytes;
  uint64_t shared_bytes_per_block;
  int32_t multiprocessors;
  int32_t lanes;
  int32_t threads_per_block;
  int32_t threads_per_multiprocessor;
  int32_t registers_per_block;
  int32_t registers_per_multiprocessor;
  uint32_t block_extents[3];
  uint32_t grid_extents[3];
  uint8_t has_fp16, has_bf16, has_tensor_cores;
  /* Whether kernels can use these. */
  uint8_t maps_pinned_memory, maps_registered_memory, has_unified_memory;
} WeftDeviceInfo;

typedef struct WeftParameter {
  int32_t kind; /* WEFT_PARAMETER_... */
  size_t bytes; /* 0 if unknown */
} WeftParameter;

typedef struct WeftKernelInfo {
  const WeftParameter* parameters; /* the plug-in's, valid until the kernel is released */
  size_t parameter_count;
  int32_t most_threads; /* in a block */
} WeftKernelInfo;

typedef struct WeftArgument {
  const void* value; /* null for a pointer */
  size_t bytes;
  WeftAddress address; /* of a pointer */
} WeftArgument;

typedef struct WeftLaunchShape {
  uint32_t blocks[3];
  uint32_t threads[3]; /* of a block */
  size_t shared_bytes; /* for a block, beyond what the kernel declares */
} WeftLaunchShape;

typedef struct WeftModuleTable {
  size_t size;
  /* `image` is followed by a zero. `path` is the file that it came from, or empty. */
  WeftStatus (*load)(int32_t device, const char* image, size_t bytes, const char* path, WeftModule** module);
  /* None of its kernels is queued or held. */
  void (*unload)(WeftModule* module);
  /* May answer NOT_FOUND. */
  WeftStatus (*find_kernel)(WeftModule* module, const char* name, WeftKernel** kernel, WeftKernelInfo* info);
  /* Launches of it may still be queued. */
  void (*release_kernel)(WeftKernel* kernel);
  /* Copies the arguments before it returns. */
  WeftStatus (*launch)(WeftStream* stream, WeftKernel* kernel, const WeftLaunchShape* shape,
                       const WeftArgument* arguments, size_t count);
  /* Optional. Gives device memory that the module owns. May answer NOT_FOUND. */
  WeftStatus (*find_symbol)(WeftModule* module, const char* name, WeftMemory** memory, size_t* bytes);
} WeftModuleTable;

/* Column-major. */
typedef struct WeftMatrix {
  WeftAddress data;
  size_t column_stride; /* in elements */
  int32_t transposed;   /* the operand is the transpose of what is stored */
} WeftMatrix;

/* Each function is optional, and is queued on the stream. `type` is FLOAT or DOUBLE. With `beta` 0, the old contents of
 * the result are not read. */
typedef struct WeftBlasTable {
  size_t size;
  /* y = alpha x + beta y */
  WeftStatus (*axpby)(WeftStream* stream, int32_t type, size_t count, double alpha, WeftAddress x, double beta,
                      WeftAddress y);
  /* c = alpha a b + beta c, where the operands are m by k, k by n and m by n. `c` is not transposed. */
  WeftStatus (*gemm)(WeftStream* stream, int32_t type, size_t m, size_t n, size_t k, double alpha, WeftMatrix a,
                     WeftMatrix b, double beta, WeftMatrix c);
} WeftBlasTable;

/* One of the parties to a collective. No two have the same stream. `from` and `to` are the same, or do not overlap. */
typedef struct WeftRank {
  WeftStream* stream;
  WeftAddress from;
  WeftAddress to;
} WeftRank;

/* Among streams of this process. Each function is optional, and is queued on every rank's stream. */
typedef struct WeftCollectiveTable {
  size_t size;
  /* Every `to` gets the element-wise reduction of all the `from`. */
  WeftStatus (*all_reduce)(const WeftRank* ranks, size_t rank_count, int32_t type, size_t count, int32_t operation);
  /* Every `to` gets the root's `from`. The other `from` are null. */
  WeftStatus (*broadcast)(const WeftRank* ranks, size_t rank_count, size_t root, size_t bytes);
} WeftCollectiveTable;

/* Ranges nest on each thread. They and the marks arrive between `start` and `stop`; a label is valid during the call.
 */
typedef struct WeftTracingTable {
  size_t size;
  void (*push_range)(const char* label);
  void (*pop_range)(void);
  /* The rest is optional. */
  void (*mark)(const char* label);
  WeftStatus (*start)(void);
  void (*stop)(void);
} WeftTracingTable;

typedef struct WeftPlugin {
  uint32_t version; /* WEFT_PLUGIN_VERSION; it comes first in every version */
  size_t size;      /* sizeof(WeftPlugin) */
  const char* name; /* of the platform */
  int32_t priority; /* Host has 0 */

  /* The cause of this thread's last failure. It is read before the thread's next call. */
  const char* (*last_error)(void);

  /* A failure means that there are no devices, for the reason given. */
  WeftStatus (*device_count)(int32_t* count);
  WeftStatus (*describe)(int32_t device, WeftDeviceInfo* info);
  WeftStatus (*memory_use)(int32_t device, uint64_t* free_bytes, uint64_t* total_bytes);

  /* A stream runs its work in order, and starts it without being asked again. `priority` is a hint. */
  WeftStatus (*create_stream)(int32_t device, int32_t priority, WeftStream** stream);
  /* It has been waited for. Its events may outlive it. */
  void (*destroy_stream)(WeftStream* stream);
  /* Answers NOT_READY while there is work to finish. */
  WeftStatus (*query_stream)(WeftStream* stream);
  WeftStatus (*wait_for_stream)(WeftStream* stream);

  /* Makes an event that happens, once, when the work queued so far has finished. */
  WeftStatus (*record_event)(WeftStream* stream, int32_t is_timed, WeftEvent** event);
  /* It may not have happened yet, and streams may still be waiting for it. */
  void (*release_event)(WeftEvent* event);
  /* Answers NOT_READY until it has happened. */
  WeftStatus (*query_event)(WeftEvent* event);
  WeftStatus (*wait_for_event)(WeftEvent* event);
  /* Holds the stream's later work back until the event, which may be another device's, has happened. */
  WeftStatus (*order_after)(WeftStream* stream, WeftEvent* event);
  /* Of two timed events of one device that have happened. */
  WeftStatus (*nanoseconds_between)(WeftEvent* first, WeftEvent* second, int64_t* nanoseconds);

  /* `bytes` is a positive multiple of 256. Pinned and unified memory also set `host`, to a multiple of 256; unified
   * memory is asked only of a device that has it. May answer OUT_OF_MEMORY. */
  WeftStatus (*allocate)(int32_t device, int32_t kind, size_t bytes, WeftMemory** memory, void** host);
  /* No queued work uses it. This may come after `stop`. */
  void (*deallocate)(WeftMemory* memory);

  /* These three are queued on the stream, and do not wait for it. An address may be of any kind and any device. */
  WeftStatus (*copy)(WeftStream* stream, WeftAddress to, WeftAddress from, size_t bytes);
  /* Writes `count` words of 1 or 4 bytes. */
  WeftStatus (*fill)(WeftStream* stream, WeftAddress to, uint32_t word, size_t word_bytes, size_t count);
  /* Runs the function on a thread of the plug-in's. It may block, and later work on the stream waits for it. */
  WeftStatus (*call_back)(WeftStream* stream, void (*function)(void* data), void* data);

  /* The rest is optional: null if the plug-in has none. */

  /* Before the first stream or allocation, and after the last stream. */
  WeftStatus (*start)(void);
  void (*stop)(void);
  /* Weft holds nothing on the device. */
  WeftStatus (*reset)(int32_t device);
  /* Both or neither. They pin memory of the program's. */
  WeftStatus (*register_memory)(int32_t device, void* host, size_t bytes, WeftMemory** memory);
  void (*unregister_memory)(WeftMemory* memory);
  /* Both or neither. Whether the kernels of one device can use another's memory, once that is enabled. */
  WeftStatus (*can_access_peer)(int32_t device, int32_t peer, int32_t* can);
  WeftStatus (*enable_peer_access)(int32_t device, int32_t peer);

  const WeftModuleTable* modules;
  const WeftBlasTable* blas;
  const WeftCollectiveTable* collectives;
  const WeftTracingTable* tracing;
} WeftPlugin;

/* The entry. `version` is the one that Weft speaks, for a plug-in that has tables for several. Every call gives the
 * same table, which stays as it is. */
__attribute__((visibility("default"))) const WeftPlugin* weft_plugin(uint32_t version);

/* NOLINTEND(modernize-use-using, performance-enum-size) */

#ifdef __cplusplus
}
#endif

#endif
