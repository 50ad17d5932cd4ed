# Compares what the programs printed. The files are docs/from-kokkos.md, Weft's output, that of Kokkos `version`, and
# Weft's recorded values for Kokkos 5.
# A line is "Topic.Program {Row of the manual}: what => value"; the braces mark a difference on purpose.
FNR == 1 { file = 0; while (ARGV[++file] != FILENAME); delete repeats }
file == 1 { split($0, cells, / *\| */); rows[cells[2]] = 1; next }
{
  arrow = index($0, " => ")
  key = substr($0, 1, arrow - 1)
  if (repeats[key]++) key = key " (" repeats[key] ")"
  if (file < 4 && !(key in known)) order[known[key] = ++count] = key
  value[file, key] = substr($0, arrow + 4)
}
function seen(source, key) { return (source, key) in value ? value[source, key] : "(nothing)" }
END {
  for (k = 1; k <= count; ++k) {
    key = order[k]
    observations += (2, key) in value
    row = match(key, /^[^ :]+ \{[^}]+\}/) ? substr(key, index(key, "{") + 1, RLENGTH - index(key, "{") - 1) : ""
    if (row == "" && version ~ /^4/ && seen(2, key) == seen(4, key)) row = "Kokkos 4's corners"
    if (seen(2, key) != seen(3, key)) {
      kind = row == "" ? "DIFFERS" : row in rows ? "on purpose" : "NOT IN THE MANUAL"
      printf "%s: %s\n    Weft: %s\n    Kokkos %s: %s\n", kind, key, seen(2, key), version, seen(3, key)
      row in rows && row != "" ? ++listed : ++unlisted
    }
  }
  printf "%d observations on Kokkos %s: %d differ on purpose, and %d differ otherwise.\n", observations, version, listed,
         unlisted
  exit unlisted > 0
}
