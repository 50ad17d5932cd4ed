/* The entry of the toy plug-in, or of a variant that lacks something or has a flaw. */
#include "ToyDevice.h"

enum Variant {
  whole,
  bare,
  future,
  cut_short,
  incomplete,
  nameless,
  named_host,
  no_table,
  incomplete_later,
  short_fft
};

static WeftStatus describe_further(int32_t device, WeftDeviceInfo* info) {
  if (info->size >= sizeof *info) {
    info->blocks_per_multiprocessor = 3;
    info->vector_bytes = 8;
    info->is_integrated = 1;
  }
  return toy_table().describe(device, info);
}

const WeftPlugin* weft_plugin(uint32_t version) {
  static WeftPlugin table;
  static const WeftGraphTable no_graphs = {.size = sizeof no_graphs};
  static const WeftFftTable half_an_fft = {.size = offsetof(WeftFftTable, execute)};
  if (table.size != 0) return &table;
  table = toy_table();
  table.describe = describe_further;
  add_collectives(&table);
  add_fft(&table);
  add_queues(&table);
  switch ((enum Variant)TOY_VARIANT) {
    case whole: break;
    case bare:
      table.name = "Bare";
      table.register_memory = NULL;
      table.unregister_memory = NULL;
      table.modules = NULL;
      table.blas = NULL;
      table.collectives = NULL;
      table.tracing = NULL;
      table.create_stream_with_flags = NULL;
      table.record_event_with_flags = NULL;
      table.graphs = NULL;
      table.fft = NULL;
      table.trace_collection = NULL;
      break;
    case future: table.version = version + 1; break;
    case cut_short: table.size = offsetof(WeftPlugin, copy); break;
    case incomplete:
      table.fill = NULL;
      table.unregister_memory = NULL;
      break;
    case nameless: table.name = NULL; break;
    case named_host: table.name = "host"; break;
    case no_table: return NULL;
    case incomplete_later: table.graphs = &no_graphs; break;
    case short_fft: table.fft = &half_an_fft; break;
  }
  return &table;
}
