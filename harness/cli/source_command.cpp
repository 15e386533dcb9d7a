#include "common/device/cuda/compile_only.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/shared_options.hpp"

namespace bemap {
namespace {

bool wants_assembly(const Arguments& arguments) {
    return arguments.has("asm") || arguments.has("arch") || arguments.has("kernel-file");
}

/// The device and the problem decide which stage is best, and the launch code its defines.
void print_for_device(const AnyWorkload& workload, const Arguments& arguments) {
    const std::unique_ptr<Device> device =
        arguments.has("arch") ? cuda::compile_only_device(arguments.count("arch", 0, 50, 999))
                              : std::make_unique<Device>(device_choice(arguments));
    Request request = request_of(arguments, device->info());
    // Which stage is best depends on the size, so that one gets the problem that a run would.
    const std::string name = arguments.text("which");
    request.size = arguments.has("size") || name == "best" ? request.size : Size::tiny;
    const AnyProblem problem = workload.make(request);
    const AnyStage& stage =
        name == "best" ? best_on(*device, workload, problem) : workload.stage(name);
    if (!wants_assembly(arguments)) {
        return fmt::print("{}", workload.source(stage).text);
    }

    const RowChoice rows = row_choice(arguments);
    rows.validate({&workload, 1});
    Job job = rows.job(workload, stage, device->info());
    if (job.row.status != Status::ok) {
        throw bad_input("{}: {}", stage.id(), job.row.reason);
    }
    if (arguments.has("kernel-file")) {
        job = trial_job(workload, job, Edit(arguments.text("kernel-file")));
    }
    require(stage.needs, device->info());
    StageContext context(*device, source_of(workload, job), job.row.params);
    const Step step = stage.prepare(problem, context);
    for (const Source& source : context.built()) {
        fmt::print("{}", device->assembly(source));
    }
}

ExitStatus print_source(const Invocation& invocation) {
    const AnyWorkload& workload = *invocation.workload;
    const Arguments& arguments = invocation.arguments;
    const std::string name = arguments.text("which");
    if (wants_assembly(arguments) || name == "best") {
        print_for_device(workload, arguments);
    } else if (workload.kernels.contains(name)) {
        fmt::print("{}", workload.kernels.at(name));
    } else {
        fmt::print("{}", workload.source(workload.stage(name)).text);
    }
    return ExitStatus::fine;
}

}  // namespace

Command source_command() {
    const Options own{
        {.name = "which",
         .value = "STAGE",
         .help = "A stage's number or id, best, or the name of a header",
         .positional = true,
         .required = true},
        {"asm", "", "Print what the device's compiler makes of it"},
        {"arch", "N", "Print PTX for a compute capability such as 90; needs NVRTC but no GPU"},
        {"kernel-file", "FILE", "Print the assembly of your edit of the stage's kernel"}};
    return {.name = "source",
            .summary = "Print a stage's kernel file, or its assembly",
            .options = concatenate(
                {own, device_options(), size_options(), {input_option()}, build_options()}),
            .examples = {"source gaussian 1 > mine.cl", "source grayscale 1 --asm --backend cuda"},
            .takes_workload = true,
            .run = print_source};
}

}  // namespace bemap
