// Symmetric memory, teams, collectives and halo exchange, on MPI. Each process is a PE (processing element). A call
// that is collective must be made by every PE that it is over, from the host.
//
// Link `Weft::distributed`. See docs/distributed.md.
#pragma once

#include <weft/Base/HideMacros.hpp>

#include <weft/Core.hpp>
#include <weft/Distributed/Collectives.hpp>
#include <weft/Distributed/Context.hpp>
#include <weft/Distributed/Halo.hpp>
#include <weft/Distributed/Startup.hpp>
#include <weft/Distributed/Statistics.hpp>
#include <weft/Distributed/SymmetricView.hpp>
#include <weft/Distributed/Team.hpp>

#include <weft/Base/RestoreMacros.hpp>
