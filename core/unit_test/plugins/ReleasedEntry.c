/* The entry of the toy as the interface's first header compiles it. What follows each table that has grown since is
 * not zero, so that Weft would take it for functions if it read beyond the table's size. */
#include <string.h>

#include "ToyDevice.h"

const WeftPlugin* weft_plugin(uint32_t version) {
  static struct {
    WeftPlugin table;
    char after_table[128];
    WeftCollectiveTable collectives;
    char after_collectives[128];
  } all;
  (void)version;
  if (all.table.size != 0) return &all.table;
  memset(&all, 0x5A, sizeof all);
  all.table = toy_table();
  all.table.name = "Released";
  all.collectives = *all.table.collectives;
  all.table.collectives = &all.collectives;
  return &all.table;
}
