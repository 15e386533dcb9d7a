#include "harness/fleet/absence.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "common/base/text.hpp"
#include "common/io/text_scanner.hpp"

namespace bemap {
namespace {

/// The records of one launch on one host, by local rank.
struct HostRanks {
    std::map<std::size_t, const Member*> members;
    std::size_t expected = 0;
};

struct Launch {
    std::map<std::string, HostRanks> hosts;
    std::set<std::size_t> numbers;
};

/// The runs of numbers below `count` that are not present, such as "3, 8-15".
std::string gaps_in(std::set<std::size_t> present, std::size_t count) {
    present.erase(present.lower_bound(count), present.end());
    present.insert(count);
    std::vector<std::string> gaps;
    std::size_t next = 0;
    for (const std::size_t number : present) {
        if (number > next) {
            gaps.push_back(number == next + 1 ? std::to_string(next)
                                              : fmt::format("{}-{}", next, number - 1));
        }
        next = number + 1;
    }
    return join(gaps, ", ");
}

/// Local ranks wrap around the devices, so a card that has dropped out shows as one used twice.
void find_shared_devices(const HostRanks& host, std::vector<Finding>& findings) {
    std::map<std::string, std::size_t> first_user;
    for (const auto& [local, member] : host.members) {
        if (const auto [first, is_first] = first_user.emplace(member->device, local);
            member->has_address && !is_first) {
            Finding finding = finding_about(
                *member, Finding::Kind::missing,
                fmt::format("found no device of its own, and shared {} with local rank {}",
                            member->device, first->second));
            finding.device = fmt::format("local rank {}", local);
            findings.push_back(finding);
        }
    }
}

void find_absent_ranks(const Launch& launch, std::size_t count, std::vector<Finding>& findings) {
    std::size_t explained = launch.numbers.size();
    for (const auto& [name, host] : launch.hosts) {
        find_shared_devices(host, findings);
        std::set<std::size_t> present;
        for (const auto& [local, member] : host.members) {
            present.insert(local);
        }
        if (const std::string gaps = gaps_in(present, host.expected); !gaps.empty()) {
            findings.push_back({.host = name,
                                .device = "local rank " + gaps,
                                .model = host.members.begin()->second->model,
                                .detail = "left no record"});
            explained += host.expected - present.size();
        }
    }
    if (explained < count) {
        findings.push_back({.device = "rank " + gaps_in(launch.numbers, count),
                            .detail = fmt::format(
                                "left no record, of {} ranks; --hosts can name the host", count)});
    }
}

std::string short_host(const std::string& name) {
    const bool is_address = name.find_first_not_of("0123456789.") == std::string::npos;
    return lower_case(is_address ? name : name.substr(0, name.find('.')));
}

}  // namespace

std::vector<Finding> absent_ranks(std::span<const Member> members) {
    std::map<std::pair<std::string, std::size_t>, Launch> launches;
    for (const Member& member : members) {
        if (const std::optional<Rank>& rank = member.rank) {
            Launch& launch = launches[{rank->job, rank->count}];
            launch.numbers.insert(rank->number);
            HostRanks& host = launch.hosts[member.host];
            host.members[rank->local_number] = &member;
            host.expected = std::max({host.expected, rank->local_count, rank->local_number + 1});
        }
    }
    std::vector<Finding> findings;
    for (const auto& [job_and_count, launch] : launches) {
        find_absent_ranks(launch, job_and_count.second, findings);
    }
    return findings;
}

std::vector<std::string> parse_hosts(std::string_view text) {
    std::vector<std::string> hosts;
    for (TextScanner lines(text, {}, '#'); !lines.at_end(); lines.rest_of_line()) {
        const std::string_view word = lines.token();
        hosts.emplace_back(word.substr(0, word.find(':')));
    }
    return hosts;
}

std::vector<Finding> absent_hosts(std::span<const Member> members,
                                  const std::vector<std::string>& hosts) {
    std::set<std::string> seen;
    for (const Member& member : members) {
        seen.insert(short_host(member.host));
    }
    std::vector<Finding> findings;
    for (const std::string& host : hosts) {
        if (seen.insert(short_host(host)).second) {
            findings.push_back({.host = host, .detail = "left no record"});
        }
    }
    return findings;
}

}  // namespace bemap
