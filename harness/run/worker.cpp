#include "harness/run/worker.hpp"

#include <algorithm>

#include "common/platform/cores.hpp"
#include "common/platform/system.hpp"
#include "harness/record/rank.hpp"

namespace bemap {
namespace {

std::map<std::string, std::string> worker_environment() {
    // Idle OpenMP threads would otherwise spin on the cores that a CPU device is timed on.
    std::map<std::string, std::string> environment{{"OMP_WAIT_POLICY", "passive"}};
    const auto by_default = [&](const char* name, const char* value) {
        environment[name] = environment_variable(name).value_or(value);
    };
    // Huge pages make a CPU device's fresh buffers several times cheaper to fill.
    by_default("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1");
    // Two of PoCL's threads often wake on one core, which doubles a short time. It binds thread n
    // to core n, whatever the process was given, so this is only for one that has the machine.
    by_default("POCL_AFFINITY", may_use_every_core() && !launcher_rank() ? "1" : "0");
    return environment;
}

}  // namespace

Worker::Worker(DeviceChoice choice) : choice_(std::move(choice)) {
    start();
}

void Worker::start() {
    auto [ours, theirs] = Channel::connected_pair();
    constexpr int standard_output = 1;
    constexpr int standard_error = 2;
    process_ = std::make_unique<Process>(ProcessOptions{
        .arguments = {"bemap", protocol::worker_argument},
        .environment = worker_environment(),
        // Standard output may carry the record.
        .descriptors = {{standard_output, standard_error},
                        {protocol::worker_descriptor, theirs.descriptor()}},
        // Unlike the program's path, this stays true when the program is rebuilt meanwhile.
        .program = own_program});
    theirs = Channel(Descriptor());
    channel_ = std::move(ours);
    is_loaded_ = false;
    device_ = ask_about_device({.device = choice_}).device;
}

protocol::Reply Worker::ask(const protocol::Order& order, double timeout_seconds) {
    channel_->send(Wire::pack(order));
    if (!channel_->wait(timeout_seconds)) {
        process_.reset();
        throw Lost{Status::timeout, fmt::format("still running after {:.3g} s", timeout_seconds)};
    }
    std::optional<Packet> packet = channel_->receive();
    if (!packet) {
        const ProcessEnd end = process_->wait();
        process_.reset();
        throw Lost{Status::crashed, "the worker " + end.describe()};
    }
    auto reply = Wire::unpack<protocol::Reply>(std::move(*packet));
    if (reply.error) {
        throw Error(*reply.error, reply.message);
    }
    return reply;
}

protocol::Reply Worker::ask_about_device(const protocol::Order& order) {
    try {
        return ask(order, 300);
    } catch (const Lost& lost) {
        throw no_device("the device's driver does not work: {}", lost.reason);
    }
}

Roof Worker::measure_roof() {
    if (!process_) {
        start();
    }
    return ask_about_device({.measure_roof = true}).roof;
}

void Worker::load(const PosedProblem& posed) {
    load_ = {posed.workload->info.name, posed.workload->pack(posed.problem),
             posed.reference.expected};
    cost_ = posed.description.cost;
    is_loaded_ = false;
}

std::vector<Outcome> Worker::run(const std::vector<Job>& jobs, const Plan& plan,
                                 double timeout_seconds, double outputs_below_ms) {
    if (!process_) {
        start();
    }
    protocol::Order order{.load = is_loaded_ ? std::nullopt : load_,
                          .jobs = jobs,
                          .plan = plan,
                          .outputs_below_ms = outputs_below_ms};
    for (Job& job : order.jobs) {
        job.row.cost = cost_;
    }
    std::vector<Outcome> outcomes;
    const auto end_all = [&](Status status, const std::string& reason) {
        for (const Job& job : order.jobs) {
            outcomes.push_back({job.row});
            outcomes.back().row.end_with(status, reason);
        }
    };
    try {
        outcomes = ask(order, timeout_seconds).outcomes;
        is_loaded_ = true;
    } catch (const Lost& lost) {
        end_all(lost.status, lost.reason);
    } catch (const Error& error) {
        if (error.kind() == Error::Kind::no_device && jobs.front().row.kind != RowKind::peer) {
            throw;
        }
        end_all(error.kind() == Error::Kind::unsupported ? Status::skipped : Status::failed,
                error.what());
    }
    // A wrong kernel may have written anywhere, and on a CPU that includes the worker's own memory.
    if (std::ranges::any_of(outcomes, [](const Outcome& outcome) {
            return outcome.row.status == Status::crashed ||
                   (outcome.row.status == Status::wrong && !outcome.row.timed());
        })) {
        process_.reset();
    }
    return outcomes;
}

}  // namespace bemap
