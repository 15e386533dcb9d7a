#include <numeric>

#include "common/base/arithmetic.hpp"
#include "common/device/opencl/opencl_api.hpp"
#include "tests/support/stages.hpp"

namespace bemap {
namespace {

using test::device;
using test::error_of;
using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;

TEST(Device, TransfersSurviveSeveralStagingBlocks) {
    std::vector<std::uint32_t> values(10 * mebibyte + 3);
    std::iota(values.begin(), values.end(), 0);
    const auto buffer = device().upload(values);
    const auto copy = device().allocate<std::uint32_t>(values.size());
    device().copy(buffer, copy);
    EXPECT_TRUE(device().download(copy) == values);
    EXPECT_TRUE(device().holds(buffer, std::as_bytes(std::span(values))));
    values.back() ^= 1;
    EXPECT_FALSE(device().holds(buffer, std::as_bytes(std::span(values))));
}

TEST(Device, FillsAnySizeAndRefusesTransfersPastTheEnd) {
    const auto buffer = device().allocate<std::uint8_t>(37);
    device().fill(buffer, std::byte{7});
    EXPECT_THAT(device().download(buffer), Each(7));
    EXPECT_TRUE(device().download(device().allocate<int>(0)).empty());
    error_of([&] { static_cast<void>(device().read_one(buffer, 37)); }, Error::Kind::failed);
    error_of([] { static_cast<void>(device().allocate<double>(std::size_t{1} << 62)); },
             Error::Kind::unsupported);
}

TEST(Device, RunsAKernelWithHeadersDefinesAndArguments) {
    const Program program =
        device().build({.text = R"(
        #include "twice.h"
        __kernel void f(__global float* out, float value, ulong offset) {
            out[get_global_id(1) * 2 + get_global_id(0)] = twice(value) * FACTOR + offset + get_global_id(1);
        })",
                        .defines = {{"FACTOR", float_literal(-0.5F)}},
                        .headers = {{"twice.h", "INLINE float twice(float x) { return 2 * x; }"}}});
    const auto out = device().allocate<float>(4);
    const Kernel kernel = program.kernel("f", out, 3.0F, std::size_t{10});
    EXPECT_GT(device().time(kernel.over({2, 2}, {2, 1})), 0);
    EXPECT_THAT(device().download(out), ElementsAre(7, 7, 8, 8));
    error_of([&] { kernel.launch(1, 1 << 20); }, Error::Kind::unsupported);
    EXPECT_THAT(error_of([&] { static_cast<void>(program.kernel("g")); }, Error::Kind::failed),
                HasSubstr("kernel g"));
}

TEST(Device, ABuildErrorNamesTheFileAndLineAfterAnInclude) {
    const Source source{.text = "#include \"warp.h\"\n\n__kernel void f(void) { oops; }\n",
                        .name = "mine.cl"};
    const std::string message =
        error_of([&] { static_cast<void>(device().build(source)); }, Error::Kind::failed);
    EXPECT_THAT(message.substr(0, message.find('\n')),
                AllOf(testing::ContainsRegex("mine.cl[:(]3"), HasSubstr("oops")));
}

TEST(Source, EachExpandedLineKnowsItsOrigin) {
    const std::string text = expand({.text = "one\n#include \"a.h\"\nthree\n",
                                     .name = "mine.cl",
                                     .headers = {{"a.h", "\ninner\n"}}});
    const auto origin_of = [&](const std::string& word) {
        const std::string before = text.substr(0, text.find('\n' + word + '\n') + 1);
        return origin_of_line(text, std::ranges::count(before, '\n') + 1);
    };
    EXPECT_EQ(origin_of("one"), "mine.cl:1");
    EXPECT_EQ(origin_of("inner"), "a.h:2");
    EXPECT_EQ(origin_of("three"), "mine.cl:3");
}

TEST(Device, TexturesReadTexelsAndInterpolateWithAZeroBorder) {
    if (device().info().max_texture_extent[0] == 0) {
        GTEST_SKIP() << "the device has no images";
    }
    const Texture four = device().texture({.width = 1, .height = 2, .channels = 4});
    const Texture line = device().texture({.width = 2, .height = 1, .linear = true});
    device().copy(device().upload(std::vector<float>{1, 2, 3, 4, 5, 6, 7, 8}), four);
    device().copy(device().upload(std::vector<float>{10, 20}), line);
    const auto out = device().allocate<float>(3);
    device()
        .build({.text = R"(
        #include "texture.h"
        __kernel void f(TEXTURE four, TEXTURE line, __global float* out) {
            out[0] = read_texel(four, 0, 1).z;
            out[1] = sample_linear(line, 1.0f, 0.5f).x;
            out[2] = sample_linear(line, 0.0f, 0.5f).x;
        })"})
        .kernel("f", four, line, out)
        .launch(1, 1);
    EXPECT_THAT(device().download(out), ElementsAre(7, FloatNear(15, 0.1F), FloatNear(5, 0.1F)));
}

TEST(Device, TimesCommandsThatGoStraightToItsQueue) {
    if (device().info().backend != Backend::opencl) {
        GTEST_SKIP() << "the test enqueues through OpenCL";
    }
    const auto small = device().allocate<float>(1);
    const auto large = device().allocate<float>(8 * mebibyte);
    cl_event filled = nullptr;
    const double step_ms = device().time([&] {
        device().fill(small, std::byte{0});
        const float zero = 0;
        clEnqueueFillBuffer(static_cast<cl_command_queue>(device().driver().native_queue()),
                            large.native<cl_mem>(), &zero, sizeof zero, 0, large.bytes, 0, nullptr,
                            &filled);
    });
    const auto stamp = [&](cl_profiling_info which) {
        return opencl::query<cl_ulong>(clGetEventProfilingInfo, filled, which);
    };
    const double library_ms =
        static_cast<double>(stamp(CL_PROFILING_COMMAND_END) - stamp(CL_PROFILING_COMMAND_START)) *
        1e-6;
    clReleaseEvent(filled);
    EXPECT_GE(step_ms, library_ms);
}

TEST(Device, TheExampleRuns) {
    const ProcessOutput output = test::run_program(
        "examples/square_numbers", {std::string(to_string(device().info().backend))});
    EXPECT_THAT(output.out, HasSubstr(": 1 4 9 16 25")) << output.err;
}

}  // namespace
}  // namespace bemap
