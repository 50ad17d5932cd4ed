#pragma once

#include <string_view>
#include <weft/Graph/Recording.hpp>
#include <weft/Process/Lifecycle.hpp>

namespace weft::impl {

template <class Space, class Body>
struct BodyOnSpace {
  Body body;

  template <class... Argument>
  void operator()(Internal& instance, const Argument&... argument) const {
    body(space_of<Space>(instance), argument...);
  }
};

// Calls `body(space [, *argument])`, unless this thread is recording on `space`: then copies of the two become a node,
// to be called with the instance that the graph is captured from or submitted to. Only then is the argument copied.
template <class Space, class Body, class Argument = void>
void ordered_call(const Space& space, std::string_view label, Replay replay, const Body& body,
                  const Argument* argument = nullptr) {
  require_running("the call", label);
  call_in_order(space.impl_internal(), label, replay, BodyOnSpace<Space, Body>{body}, argument);
}

}  // namespace weft::impl
