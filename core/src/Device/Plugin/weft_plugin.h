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

/* What a function answers: one of the `WEFT_STATUS_` values. */
typedef int32_t WeftStatus;

/* The statuses. The last three are answers from the functions that name them, and failures from the others. */
enum {
  WEFT_STATUS_OK = 0,           /* it did what was asked */
  WEFT_STATUS_FAILED = 1,       /* `last_error` says why */
  WEFT_STATUS_NOT_READY = 2,    /* the work is not done yet */
  WEFT_STATUS_NOT_FOUND = 3,    /* nothing has that name */
  WEFT_STATUS_OUT_OF_MEMORY = 4 /* there is too little memory */
};

/* The plug-in's own objects: a stream, an event, a block of memory, a module, a kernel, a graph and a plan of FFTs. It
 * may define these structures, or cast. Weft never looks inside one. A handle is never null. */
typedef struct WeftStream WeftStream;
typedef struct WeftEvent WeftEvent;
typedef struct WeftMemory WeftMemory;
typedef struct WeftModule WeftModule;
typedef struct WeftKernel WeftKernel;
typedef struct WeftGraph WeftGraph;
typedef struct WeftFftPlan WeftFftPlan;

/* The kinds of memory that a plug-in allocates. */
enum {
  WEFT_MEMORY_DEVICE = 0, /* the host does not touch it */
  WEFT_MEMORY_PINNED = 1, /* on the host, for asynchronous copies */
  WEFT_MEMORY_UNIFIED = 2 /* the host and the kernels both use it */
};

/* Hints of which stream's work a device starts first. */
enum {
  WEFT_PRIORITY_LOW = -1,   /* after the others' */
  WEFT_PRIORITY_NORMAL = 0, /* the usual */
  WEFT_PRIORITY_HIGH = 1    /* before the others' */
};

/* The bits of a stream's flags. A plug-in ignores those that it does not know. */
enum {
  WEFT_STREAM_NON_BLOCKING = 1 /* the vendor's default stream neither waits for it nor holds it up */
};

/* The bits of an event's flags. A plug-in ignores those that it does not know. */
enum {
  WEFT_EVENT_TIMED = 1,          /* it may be given to `nanoseconds_between` */
  WEFT_EVENT_SLEEPS_IN_WAITS = 2 /* `wait_for_event` sleeps, and does not spin */
};

/* The types of elements. */
enum {
  WEFT_TYPE_FLOAT = 0,  /* `float` */
  WEFT_TYPE_DOUBLE = 1, /* `double` */
  WEFT_TYPE_INT32 = 2,  /* `int32_t` */
  WEFT_TYPE_INT64 = 3   /* `int64_t` */
};

/* How a reduction joins the ranks' elements. */
enum {
  WEFT_REDUCE_SUM = 0,     /* adds them */
  WEFT_REDUCE_PRODUCT = 1, /* multiplies them */
  WEFT_REDUCE_MIN = 2,     /* keeps the least */
  WEFT_REDUCE_MAX = 3      /* keeps the greatest */
};

/* What a kernel's parameter takes. */
enum {
  WEFT_PARAMETER_UNKNOWN = 0, /* Weft lets either of the others through */
  WEFT_PARAMETER_POINTER = 1, /* a Buffer or a pointer */
  WEFT_PARAMETER_VALUE = 2    /* anything else */
};

/* The kinds of work in a trace. */
enum {
  WEFT_WORK_OTHER = 0,  /* none of the rest */
  WEFT_WORK_KERNEL = 1, /* a module's, or one of the plug-in's own */
  WEFT_WORK_COPY = 2,   /* between any two kinds of memory */
  WEFT_WORK_FILL = 3    /* of memory, with one word */
};

/* A place in memory. All is zero for a null pointer. */
typedef struct WeftAddress {
  WeftMemory* memory; /* null for memory that the plug-in has neither allocated nor registered */
  size_t offset;      /* in bytes, from the start of `memory` */
  void* host;         /* the same place as the host sees it; null for device memory */
} WeftAddress;

/* Weft sets `size` and zeroes the rest. The plug-in sets what it knows, and nothing beyond `size`; texts end with a
 * zero. */
typedef struct WeftDeviceInfo {
  size_t size;                          /* of this structure, as the running Weft knows it */
  char name[256];                       /* the product's */
  char capability[128];                 /* its architecture */
  char driver_version[128];             /* of the system's driver */
  char runtime_version[128];            /* of the library that the plug-in drives it with */
  uint64_t memory_bytes;                /* of its own memory, in all */
  uint64_t shared_bytes_per_block;      /* the most that a launch may ask for */
  int32_t multiprocessors;              /* or cores */
  int32_t lanes;                        /* threads in a warp */
  int32_t threads_per_block;            /* the most, in all three dimensions together */
  int32_t threads_per_multiprocessor;   /* the most that one holds at once */
  int32_t registers_per_block;          /* the most 32-bit registers that one block may use */
  int32_t registers_per_multiprocessor; /* the 32-bit registers that its blocks share */
  uint32_t block_extents[3];            /* the most threads in x, y and z */
  uint32_t grid_extents[3];             /* the most blocks in x, y and z */
  uint8_t has_fp16;                     /* it has instructions for IEEE half precision */
  uint8_t has_bf16;                     /* it has instructions for bfloat16 */
  uint8_t has_tensor_cores;             /* it has instructions that multiply matrices */
  uint8_t maps_pinned_memory;           /* its kernels can use pinned memory */
  uint8_t maps_registered_memory;       /* its kernels can use registered memory */
  uint8_t has_unified_memory;           /* it can allocate unified memory */
  int32_t blocks_per_multiprocessor;    /* the most that one holds at once; an older Weft's `size` ends before this */
  int32_t vector_bytes;                 /* the widest vector that a thread loads with one instruction */
  uint8_t is_integrated;                /* its memory and the host's are physically the same */
} WeftDeviceInfo;

/* One parameter of a kernel, for Weft to check arguments against. */
typedef struct WeftParameter {
  int32_t kind; /* WEFT_PARAMETER_... */
  size_t bytes; /* 0 if unknown */
} WeftParameter;

/* What `find_kernel` tells about a kernel. */
typedef struct WeftKernelInfo {
  const WeftParameter* parameters; /* the plug-in's, valid until the kernel is released */
  size_t parameter_count;          /* every launch has as many arguments */
  int32_t most_threads;            /* in a block */
} WeftKernelInfo;

/* One argument of a launch. */
typedef struct WeftArgument {
  const void* value;   /* null for a pointer */
  size_t bytes;        /* of the value */
  WeftAddress address; /* of a pointer */
} WeftArgument;

/* The grid of a launch, in x, y and z. No extent is 0. */
typedef struct WeftLaunchShape {
  uint32_t blocks[3];  /* of the grid */
  uint32_t threads[3]; /* of a block */
  size_t shared_bytes; /* for a block, beyond what the kernel declares */
} WeftLaunchShape;

/* Code from outside the program, and its kernels. */
typedef struct WeftModuleTable {
  size_t size; /* of this table, as the plug-in knows it */
  /* Makes a module. `image` is followed by a zero. `path` is the file that it came from, or empty. */
  WeftStatus (*load)(int32_t device, const char* image, size_t bytes, const char* path, WeftModule** module);
  /* Frees it. None of its kernels is queued or held. */
  void (*unload)(WeftModule* module);
  /* Gives a kernel and describes it. May answer NOT_FOUND. */
  WeftStatus (*find_kernel)(WeftModule* module, const char* name, WeftKernel** kernel, WeftKernelInfo* info);
  /* Frees it. Launches of it may still be queued. */
  void (*release_kernel)(WeftKernel* kernel);
  /* Queues the kernel, and copies the arguments before it returns. */
  WeftStatus (*launch)(WeftStream* stream, WeftKernel* kernel, const WeftLaunchShape* shape,
                       const WeftArgument* arguments, size_t count);
  /* Optional. Gives device memory that the module owns. May answer NOT_FOUND. */
  WeftStatus (*find_symbol)(WeftModule* module, const char* name, WeftMemory** memory, size_t* bytes);
} WeftModuleTable;

/* An operand of `gemm`, stored by columns. */
typedef struct WeftMatrix {
  WeftAddress data;     /* of the first element */
  size_t column_stride; /* in elements */
  int32_t transposed;   /* the operand is the transpose of what is stored */
} WeftMatrix;

/* Each function is optional, and is queued on the stream. `type` is FLOAT or DOUBLE. With `beta` 0, the old contents of
 * the result are not read. */
typedef struct WeftBlasTable {
  size_t size; /* of this table, as the plug-in knows it */
  /* y = alpha x + beta y */
  WeftStatus (*axpby)(WeftStream* stream, int32_t type, size_t count, double alpha, WeftAddress x, double beta,
                      WeftAddress y);
  /* c = alpha a b + beta c, where the operands are m by k, k by n and m by n. `c` is not transposed. */
  WeftStatus (*gemm)(WeftStream* stream, int32_t type, size_t m, size_t n, size_t k, double alpha, WeftMatrix a,
                     WeftMatrix b, double beta, WeftMatrix c);
} WeftBlasTable;

/* One of the parties to a collective. No two have the same stream. `from` and `to` do not overlap, unless the rank
 * works in place: they are then the same, or the shorter is the rank's own part of the longer. */
typedef struct WeftRank {
  WeftStream* stream; /* that its share of the work is queued on */
  WeftAddress from;   /* what it contributes */
  WeftAddress to;     /* where its result goes */
} WeftRank;

/* One send, and the receive that matches it. The two streams may be the same. */
typedef struct WeftTransfer {
  WeftStream* sender;   /* reads `from`, after its earlier work */
  WeftAddress from;     /* that the sender's device can use */
  WeftStream* receiver; /* writes `to`, before its later work */
  WeftAddress to;       /* that the receiver's device can use; it overlaps nothing else in the call */
  size_t bytes;         /* never 0 */
} WeftTransfer;

/* Among streams of this process. Each function is optional, and is queued on every rank's stream. */
typedef struct WeftCollectiveTable {
  size_t size; /* of this table, as the plug-in knows it */
  /* Every `to` gets the element-wise reduction of all the `from`. */
  WeftStatus (*all_reduce)(const WeftRank* ranks, size_t rank_count, int32_t type, size_t count, int32_t operation);
  /* Every `to` gets the root's `from`. The other `from` are null. */
  WeftStatus (*broadcast)(const WeftRank* ranks, size_t rank_count, size_t root, size_t bytes);
  /* Every `to` gets `bytes` bytes of each `from`, in the order of the ranks. An older plug-in's table ends before this.
   */
  WeftStatus (*all_gather)(const WeftRank* ranks, size_t rank_count, size_t bytes);
  /* Every `from` has `count` elements for each rank, and rank i's `to` gets the reduction of the parts numbered i. */
  WeftStatus (*reduce_scatter)(const WeftRank* ranks, size_t rank_count, int32_t type, size_t count, int32_t operation);
  /* Queues all the sends and receives as one step: their order must not make one wait for another. */
  WeftStatus (*send_receive)(const WeftTransfer* transfers, size_t count);
} WeftCollectiveTable;

/* Ranges nest on each thread. They and the marks arrive between `start` and `stop`; a label is valid during the call.
 */
typedef struct WeftTracingTable {
  size_t size; /* of this table, as the plug-in knows it */
  /* Begins a range on this thread. */
  void (*push_range)(const char* label);
  /* Ends this thread's innermost range. */
  void (*pop_range)(void);
  /* Optional. Notes a moment. */
  void (*mark)(const char* label);
  /* Optional. The program has begun to trace. */
  WeftStatus (*start)(void);
  /* Optional. The program has done with tracing. */
  void (*stop)(void);
} WeftTracingTable;

/* One piece of work that a device has finished. Times are those of the host's CLOCK_MONOTONIC. */
typedef struct WeftTraceRecord {
  int32_t kind;              /* WEFT_WORK_... */
  int32_t device;            /* that did it */
  WeftStream* stream;        /* that it was queued on, which may have been destroyed; null if unknown */
  const char* name;          /* such as a kernel's, or null */
  int64_t start_nanoseconds; /* when it began */
  int64_t end_nanoseconds;   /* when it ended */
  size_t bytes;              /* that a copy or a fill wrote */
} WeftTraceRecord;

/* Records of the work of all the plug-in's devices. */
typedef struct WeftTraceCollectionTable {
  size_t size; /* of this table, as the plug-in knows it */
  /* Begins to keep a record of each piece of work. */
  WeftStatus (*start)(void);
  /* Keeps no more, and drops the records that are left. */
  void (*stop)(void);
  /* Calls `take` on this thread for each record that is complete, in any order, and then drops it. It does not wait for
   * work. The record and its name need last only for that call. */
  WeftStatus (*collect)(void (*take)(void* data, const WeftTraceRecord* record), void* data);
} WeftTraceCollectionTable;

/* Work that is captured once, and launched many times. Weft captures on a stream that it uses for nothing else, and
 * queues only copies, fills, kernels, BLAS calls and FFTs there. It keeps their memory, kernels and plans for as long
 * as the graph. */
typedef struct WeftGraphTable {
  size_t size; /* of this table, as the plug-in knows it */
  /* From now on the stream's work is kept, with copies of its arguments, and is not run. */
  WeftStatus (*begin_capture)(WeftStream* stream);
  /* Makes a graph of the work that was kept. The capture is over even if this fails. */
  WeftStatus (*end_capture)(WeftStream* stream, WeftGraph** graph);
  /* Queues the graph's work, in its order, on a stream of the same device. Weft orders the launches of one graph. */
  WeftStatus (*launch)(WeftStream* stream, WeftGraph* graph);
  /* Frees it. Launches of it may still be queued. */
  void (*destroy)(WeftGraph* graph);
  /* Optional, for a plug-in on whose streams the program can begin a capture itself: whether one is going on. */
  WeftStatus (*is_capturing)(WeftStream* stream, int32_t* answer);
} WeftGraphTable;

/* The arrays of an FFT. They are row-major, without gaps, and those of a batch follow one another. A complex number is
 * its real part and then its imaginary one. */
typedef struct WeftFftShape {
  int32_t type;      /* FLOAT or DOUBLE */
  int32_t is_real;   /* the signal is; where its last extent is n, the spectrum's is then n / 2 + 1 */
  int32_t rank;      /* 1 to 3 */
  size_t extents[3]; /* of one signal, none 0; those beyond `rank` are 1 */
  size_t batch;      /* how many signals one call transforms; not 0 */
} WeftFftShape;

/* Discrete Fourier transforms. The forward one has a negative exponent, and neither direction scales. */
typedef struct WeftFftTable {
  size_t size; /* of this table, as the plug-in knows it */
  /* Prepares both directions. It fails for a shape that the device cannot transform. */
  WeftStatus (*create_plan)(int32_t device, const WeftFftShape* shape, WeftFftPlan** plan);
  /* Frees it. No queued work uses it. */
  void (*destroy_plan)(WeftFftPlan* plan);
  /* Queues a transform; several streams of the device may have one of the same plan. `to` and `from` do not overlap, or
   * for a complex signal may be the same. The inverse for a real signal may overwrite `from`. */
  WeftStatus (*execute)(WeftStream* stream, WeftFftPlan* plan, int32_t is_inverse, WeftAddress to, WeftAddress from);
} WeftFftTable;

/* All that a plug-in gives Weft. The functions up to `call_back` are required. The rest is optional: null if the
 * plug-in has none. */
typedef struct WeftPlugin {
  uint32_t version; /* WEFT_PLUGIN_VERSION; it comes first in every version */
  size_t size;      /* sizeof(WeftPlugin) */
  const char* name; /* of the platform */
  int32_t priority; /* Host has 0 */

  /* The cause of this thread's last failure. It is read before the thread's next call. */
  const char* (*last_error)(void);

  /* Gives how many devices there are. A failure means that there are none, for the reason given. */
  WeftStatus (*device_count)(int32_t* count);
  /* Fills in `info`. It may come before `start`. */
  WeftStatus (*describe)(int32_t device, WeftDeviceInfo* info);
  /* Tells how much of the device's memory is free now, and how much there is. */
  WeftStatus (*memory_use)(int32_t device, uint64_t* free_bytes, uint64_t* total_bytes);

  /* A stream runs its work in order, and starts it without being asked again. `priority` is a hint. */
  WeftStatus (*create_stream)(int32_t device, int32_t priority, WeftStream** stream);
  /* Frees it. It has been waited for. Its events may outlive it. */
  void (*destroy_stream)(WeftStream* stream);
  /* Answers NOT_READY while there is work to finish. */
  WeftStatus (*query_stream)(WeftStream* stream);
  /* Returns once the work queued so far has finished. */
  WeftStatus (*wait_for_stream)(WeftStream* stream);

  /* Makes an event that happens, once, when the work queued so far has finished. */
  WeftStatus (*record_event)(WeftStream* stream, int32_t is_timed, WeftEvent** event);
  /* Frees it. It may not have happened yet, and streams may still be waiting for it. */
  void (*release_event)(WeftEvent* event);
  /* Answers NOT_READY until it has happened. */
  WeftStatus (*query_event)(WeftEvent* event);
  /* Returns once it has happened. */
  WeftStatus (*wait_for_event)(WeftEvent* event);
  /* Holds the stream's later work back until the event, which may be another device's, has happened. */
  WeftStatus (*order_after)(WeftStream* stream, WeftEvent* event);
  /* The time from one timed event to another of the same device. Both have happened. */
  WeftStatus (*nanoseconds_between)(WeftEvent* first, WeftEvent* second, int64_t* nanoseconds);

  /* `bytes` is a positive multiple of 256. Pinned and unified memory also set `host`, to a multiple of 256; unified
   * memory is asked only of a device that has it. May answer OUT_OF_MEMORY. */
  WeftStatus (*allocate)(int32_t device, int32_t kind, size_t bytes, WeftMemory** memory, void** host);
  /* Frees it. No queued work uses it. This may come after `stop`. */
  void (*deallocate)(WeftMemory* memory);

  /* Queues a copy, and does not wait for the stream. An address may be of any kind and any device. */
  WeftStatus (*copy)(WeftStream* stream, WeftAddress to, WeftAddress from, size_t bytes);
  /* Queues the writing of `count` words of 1 or 4 bytes, and does not wait for the stream. */
  WeftStatus (*fill)(WeftStream* stream, WeftAddress to, uint32_t word, size_t word_bytes, size_t count);
  /* Queues the function for a thread of the plug-in's. It may block, and later work on the stream waits for it. */
  WeftStatus (*call_back)(WeftStream* stream, void (*function)(void* data), void* data);

  /* Comes before the first stream or allocation. */
  WeftStatus (*start)(void);
  /* Comes after the last stream has been destroyed. */
  void (*stop)(void);
  /* Clears a fault. Weft holds nothing on the device. */
  WeftStatus (*reset)(int32_t device);
  /* Both or neither. They pin memory of the program's, and let it go. */
  WeftStatus (*register_memory)(int32_t device, void* host, size_t bytes, WeftMemory** memory);
  void (*unregister_memory)(WeftMemory* memory);
  /* Both or neither. They tell whether the kernels of one device can use another's memory, and let them. */
  WeftStatus (*can_access_peer)(int32_t device, int32_t peer, int32_t* can);
  WeftStatus (*enable_peer_access)(int32_t device, int32_t peer);

  const WeftModuleTable* modules;         /* for Module and Kernel */
  const WeftBlasTable* blas;              /* for `axpby` and `gemm` */
  const WeftCollectiveTable* collectives; /* for `all_reduce` and its like */
  const WeftTracingTable* tracing;        /* for Tracing */

  /* Takes the place of `create_stream` for a stream that has a flag. An older plug-in's table ends before this. */
  WeftStatus (*create_stream_with_flags)(int32_t device, int32_t priority, uint32_t flags, WeftStream** stream);
  /* Takes the place of `record_event` for an event that has a flag other than TIMED. */
  WeftStatus (*record_event_with_flags)(WeftStream* stream, uint32_t flags, WeftEvent** event);

  const WeftGraphTable* graphs;                     /* for StreamGraph */
  const WeftFftTable* fft;                          /* for FftPlan */
  const WeftTraceCollectionTable* trace_collection; /* for TraceCollector */
} WeftPlugin;

/* The entry. `version` is the one that Weft speaks, for a plug-in that has tables for several. Every call gives the
 * same table, which stays as it is. */
__attribute__((visibility("default"))) const WeftPlugin* weft_plugin(uint32_t version);

/* NOLINTEND(modernize-use-using, performance-enum-size) */

#ifdef __cplusplus
}
#endif

#endif
