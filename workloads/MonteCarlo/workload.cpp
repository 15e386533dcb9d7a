#include <algorithm>

#include "harness/workload/pricing_problem.hpp"
#include "harness/workload/registry.hpp"
#include "workloads/MonteCarlo/montecarlo.hpp"

namespace bemap::montecarlo {
namespace {

/// The reference takes over an hour of one core for this many payoffs.
constexpr std::size_t most_payoffs = std::size_t{1} << 40;

Problem make(const Request& request) {
    const std::size_t usual_paths = request.by_size(203, 128 * kibibyte, 8 * mebibyte);
    Problem problem{.paths = request.options.count("paths", usual_paths, 1, most_paths),
                    .seed = request.seed};
    problem.portfolio = requested_portfolio(request, request.by_size(11, 128, 128));
    if (saturating_product({problem.portfolio.size(), problem.paths}) > most_payoffs) {
        throw bad_input("{} options times {} paths is past the limit of 2^40; lower --paths",
                        problem.portfolio.size(), problem.paths);
    }
    return problem;
}

Description describe(const Problem& problem) {
    const auto count = static_cast<double>(problem.portfolio.size());
    Description description = describe_portfolio(problem.portfolio);
    description.title += fmt::format(", {} path{}", problem.paths, problem.paths == 1 ? "" : "s");
    description.facts["paths"] = problem.paths;
    description.facts["seed"] = problem.seed;
    description.cost.bytes_written = output_names.size() * sizeof(float) * count;
    // A payoff is a multiply-add, an exponential, two differences, two sums and two sums of
    // squares. A normal is 6 more, not counting Philox's integers.
    description.cost.flops = (11 * count + 6) * static_cast<double>(problem.paths);
    return description;
}

/// With few paths, one that is dropped or drawn twice moves a price by more than the tolerance.
std::vector<Problem> probes(const Problem& timed) {
    // Fewer options than a tile holds would be another build.
    const std::size_t count = std::min<std::size_t>(timed.portfolio.size(), 17);
    const auto options = [&](Market market) {
        return awkward_portfolio(count, market, timed.portfolio.shares_market());
    };
    // The awkward options have wide spreads, for which some stages have a loop of their own.
    const Portfolio narrow = generate_portfolio(count, 1, {});
    std::vector<European> usual;
    for (std::size_t i = 0; i < count; ++i) {
        usual.push_back(narrow[i]);
    }
    return {
        {make_portfolio(usual, timed.portfolio.shares_market()), 70, 3},
        {options({}), 1, 0},
        {options({.rate = -0.01, .volatility = 1}), 71, 0xfedcba9876543210},
        {options({.rate = 0, .volatility = 0}), 8, 2},
    };
}

Facts answer(const Problem& problem, const Outputs& outputs) {
    Facts facts = pricing_answer(outputs);
    if (std::string warning = warning_about(problem, outputs); !warning.empty()) {
        facts["warning"] = std::move(warning);
    }
    return facts;
}

Workload<Problem> define() {
    std::vector<Arguments> sweep;
    for (const char* paths : {"1Ki", "8Ki", "64Ki", "512Ki", "2Mi", "8Mi"}) {
        sweep.push_back({{"paths", paths}});
    }
    return {
        .info = with_pricing_options({
            .name = "montecarlo",
            .summary = "Price European calls and puts by simulation, with 95% intervals",
            .options = {{.name = "paths",
                         .value = "N",
                         .help = "How many final prices to simulate for each option",
                         .aliases = {"-P", "--pathnum"}}},
            .examples = {"options.csv --paths 1M --stage best --output prices.csv",
                         "--options 1 --paths 1Gi --stage best --peers"},
            .sweep = sweep,
        }),
        .make = make,
        .describe = describe,
        .probes = probes,
        .reference = reference,
        .answer = answer,
        .write =
            [](const Problem&, const Outputs& outputs, const std::filesystem::path& path) {
                write_prices(path, outputs, {output_names.begin(), output_names.end()});
            },
        .ladder = ladder(),
    };
}

}  // namespace
}  // namespace bemap::montecarlo

BEMAP_REGISTER_WORKLOAD(bemap::montecarlo::define)
