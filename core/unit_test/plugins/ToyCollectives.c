#include <string.h>

#include "ToyDevice.h"

static WeftStatus all_gather(const WeftRank* ranks, size_t rank_count, size_t bytes) {
  for (size_t to = 0; to < rank_count; ++to)
    for (size_t from = 0; from < rank_count; ++from)
      memmove(at(ranks[to].to) + from * bytes, at(ranks[from].from), bytes);
  return WEFT_STATUS_OK;
}

static WeftStatus reduce_scatter(const WeftRank* ranks, size_t rank_count, int32_t type, size_t count,
                                 int32_t operation) {
  for (size_t i = 0; i < rank_count * count; ++i) {
    double result = get(at(ranks[0].from), type, i);
    for (size_t rank = 1; rank < rank_count; ++rank)
      result = combine(operation, result, get(at(ranks[rank].from), type, i));
    put(at(ranks[i / count].to), type, i % count, result);
  }
  return WEFT_STATUS_OK;
}

static WeftStatus send_receive(const WeftTransfer* transfers, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    const char route[] = {(char)('0' + transfers[i].sender->device), '>', (char)('0' + transfers[i].receiver->device),
                          0};
    note(" ", route);
    memcpy(at(transfers[i].to), at(transfers[i].from), transfers[i].bytes);
  }
  return WEFT_STATUS_OK;
}

void add_collectives(WeftPlugin* table) {
  static WeftCollectiveTable collectives;
  collectives = *table->collectives;
  collectives.all_gather = all_gather;
  collectives.reduce_scatter = reduce_scatter;
  collectives.send_receive = send_receive;
  table->collectives = &collectives;
}
