#include "common/io/image_file.hpp"
#include "harness/workload/registry.hpp"
#include "workloads/BackProjection/problem.hpp"
#include "workloads/BackProjection/reference.hpp"

namespace bemap::backprojection {
namespace {

/// Whether the plain reference would take longer than on the `large` circle.
bool needs_lazy_reference(const Problem& problem) {
    return saturating_product({problem.set_pixels, problem.pixels()}) > std::size_t{1} << 30;
}

WorkloadInfo info() {
    return {
        .name = "backprojection",
        .summary = "Rebuild a binary image, a pixel at a time, from its sums along four directions",
        .options = {{"rows", "N", "Rows of the generated circle (default: its columns)", {"-r"}},
                    {"columns", "N", "Its columns (default: its rows, or by --size)", {"-c"}}},
        .input = "a PNG, JPEG or PNM image, in which a pixel of 128 or more is set",
        .output_formats = image_extensions(),
        .examples = {"--rows 300 --columns 500", "--input shape.png --output rebuilt.png"},
        .sweep = {{{"rows", "64"}},
                  {{"rows", "128"}},
                  {{"rows", "256"}},
                  {{"rows", "512"}},
                  {{"rows", "1024"}}},
    };
}

Description describe(const Problem& problem) {
    const bool lazy = needs_lazy_reference(problem);
    return {
        .title = fmt::format("{} x {}, {} set{}", problem.columns, problem.rows, problem.set_pixels,
                             lazy ? ", lazy reference" : ""),
        .facts = {{"rows", problem.rows},
                  {"columns", problem.columns},
                  {"set_pixels", problem.set_pixels},
                  {"lazy_reference", lazy}},
        .cost = {.bytes_read = static_cast<double>(problem.lines.size() * sizeof(Line)),
                 .bytes_written = static_cast<double>(problem.pixels())},
    };
}

void compute_reference(const Problem& problem, Reference& reference) {
    const auto image =
        reference.output<std::uint8_t>({.name = "image", .shape = {problem.rows, problem.columns}});
    (needs_lazy_reference(problem) ? reconstruct_lazily : reconstruct_plainly)(problem, image);
}

Facts answer(const Problem& problem, const Outputs& outputs) {
    const auto image = outputs[0].as<std::uint8_t>();
    std::size_t picks = 0;
    std::size_t recovered = 0;
    for (std::size_t pixel = 0; pixel < image.size(); ++pixel) {
        picks += image[pixel] / white;
        recovered += (image[pixel] & problem.original[pixel]) / white;
    }
    return {{"picks", picks}, {"recovered", recovered}};
}

Image picture(const Problem& problem, const Outputs& outputs) {
    return {problem.columns, problem.rows, 1, outputs[0].as<std::uint8_t>()};
}

Workload<Problem> define() {
    return {
        .info = info(),
        .make = make_problem,
        .describe = describe,
        .probes = [](const Problem&) { return make_probes(); },
        .reference = compute_reference,
        .answer = answer,
        .write =
            [](const Problem& problem, const Outputs& outputs, const std::filesystem::path& path) {
                write_image(path, picture(problem, outputs));
            },
        .picture = picture,
        .ladder = make_ladder(),
    };
}

}  // namespace
}  // namespace bemap::backprojection

BEMAP_REGISTER_WORKLOAD(bemap::backprojection::define)
