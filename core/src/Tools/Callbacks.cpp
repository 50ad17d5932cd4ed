#include <string>
#include <weft/Process/Backend.hpp>
#include <weft/Process/Lifecycle.hpp>
#include <weft/Tools/Callbacks.hpp>

namespace weft::callbacks {

static_assert(sizeof(EventSet) == 275 * sizeof(Plain) && sizeof(ToolSettings) == 256 &&
              sizeof(ToolProgrammingInterface) == 32 * sizeof(Plain));

std::uint32_t device_id_of(const InstanceInfo& instance) {
  if (instance.space == nullptr)
    return is_initialized() ? device_id_of({impl::default_backend().default_instance().space_name()}) : 0;
  const auto type = static_cast<std::uint32_t>(device_type_named(instance.space));
  const std::uint32_t device = static_cast<std::uint32_t>(instance.device) % (1U << device_bits);
  const std::uint32_t id = instance.id == 0 ? 0 : 1 + (instance.id - 1) % ((1U << instance_bits) - 1);
  return (type << device_bits | device) << instance_bits | id;
}

InstanceInfo instance_of(std::uint32_t device_id) {
  const auto [type, device, id] = identifier_from_devid(device_id);
  return {space_names[static_cast<std::size_t>(type)], id, static_cast<int>(device)};
}

SpaceHandle make_space_handle(std::string_view name) {
  // Tools sort memory by the names that they know, and some abort at any other.
  constexpr std::string_view sim = "Sim";
  const bool is_sim = name == sim || name == "SimHostPinned" || name == "SimManaged";
  const std::string known = is_sim ? "OpenMPTarget" + std::string(name.substr(sim.size())) : std::string(name);
  SpaceHandle handle{};
  known.copy(handle.name, sizeof(handle.name) - 1);
  return handle;
}

}  // namespace weft::callbacks
