#include "harness/workload/well_formed.hpp"

#include "tests/support/support.hpp"

namespace bemap {
namespace {

struct Empty {
    int unused = 0;

    auto members() { return std::tie(unused); }
};

AnyWorkload two_stages() {
    AnyWorkload workload;
    workload.info.name = "toy";
    workload.folder = "Toy";
    workload.kernels = {{"00_a.cl", ""}, {"01_b.cl", ""}};
    workload.probes = [](const AnyProblem&) { return std::vector<AnyProblem>{}; };
    workload.make = [](const Request&) { return AnyProblem(); };
    workload.describe = [](const AnyProblem&) { return Description(); };
    workload.reference = [](const AnyProblem&, Reference&) {};
    workload.answer = [](const AnyProblem&, const Outputs&) { return Facts(); };
    workload.ladder.best = [](const AnyProblem&, const DeviceInfo&) { return "01_b"; };
    const auto prepare = [](const AnyProblem&, StageContext&) { return Step(); };
    workload.ladder.add({.kernel = "00_a.cl", .prepare = prepare});
    workload.ladder.add({.kernel = "01_b.cl",
                         .parent = "00_a",
                         .axes = {{.name = "GROUP", .values = {1, 2}, .on_gpu = 1, .on_cpu = 2}},
                         .prepare = prepare});
    return workload;
}

TEST(WellFormed, NamesEachSlipOfADefinition) {
    EXPECT_NO_THROW(require_well_formed(two_stages()));
    const auto slip = [](const std::function<void(AnyWorkload&, AnyStage&)>& change) {
        AnyWorkload workload = two_stages();
        change(workload, workload.ladder.stages.back());
        return test::error_of([&] { require_well_formed(workload); }, Error::Kind::failed);
    };
    EXPECT_EQ(slip([](auto& workload, auto&) { workload.ladder.best = {}; }),
              "the workload in Toy does not set ladder.best");
    EXPECT_EQ(slip([](auto& workload, auto&) {
                  workload.probes = erase_problem(Workload<Empty>{}).probes;
              }),
              "the workload in Toy does not set probes");
    EXPECT_EQ(slip([](auto& workload, auto&) { workload.info.output_formats = {".csv"}; }),
              "the workload in Toy does not set write");
    EXPECT_EQ(slip([](auto&, auto& stage) { stage.kernel = "01_c.cl"; }),
              "stage 01_c of Toy has no file kernels/01_c.cl");
    EXPECT_EQ(slip([](auto&, auto& stage) { stage.prepare = {}; }),
              "stage 01_b of Toy does not set prepare");
    EXPECT_EQ(slip([](auto&, auto& stage) { stage.parent = "00_a.cl"; }),
              "stage 01_b of Toy has the parent '00_a.cl', which is no earlier stage's id");
    EXPECT_EQ(slip([](auto&, auto& stage) { stage.kernel = "00_a.cl"; }),
              "stage 00_a of Toy is added twice");
    EXPECT_EQ(slip([](auto&, auto& stage) { stage.axes[0].on_cpu = 0; }),
              "stage 01_b of Toy needs on_gpu and on_cpu among the values of GROUP");
}

}  // namespace
}  // namespace bemap
