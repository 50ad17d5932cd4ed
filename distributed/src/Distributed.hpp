// Symmetric memory, teams and collectives on MPI. See docs/distributed.md.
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
