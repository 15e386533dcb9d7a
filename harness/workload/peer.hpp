#pragma once

#include "harness/workload/any_workload.hpp"

namespace bemap {

/// What a peer module exports.
using PeerEntry = void(Prepare<AnyProblem>* prepare);
constexpr const char* peer_entry_name = "bemap_peer";

}  // namespace bemap

/// Makes a module a peer. `prepare` is a function `Step(const Problem&, StageContext&)` like a
/// stage's, whose step calls the library on `buffer.native()`. Under CUDA it enqueues on the stream
/// `stage.device().driver().native_queue()`; under OpenCL that is the command queue, which a step
/// asks for each time it runs, so that commands that bypass the Device are timed too.
#define BEMAP_REGISTER_PEER(prepare)                                            \
    extern "C" void bemap_peer(bemap::Prepare<bemap::AnyProblem>* registered) { \
        *registered = bemap::erase_problem(std::function(prepare));             \
    }
