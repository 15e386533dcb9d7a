#include <array>
#include <numeric>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/device/backends.hpp"
#include "common/device/opencl/opencl_api.hpp"
#include "common/device/opencl/timed_queue.hpp"
#include "common/device/source.hpp"

namespace bemap::opencl {
namespace {

cl_mem mem_of(const Handle& handle) {
    return static_cast<cl_mem>(handle.get());
}

/// NVIDIA's compiler ignores #line, and calls each place "<kernel>:LINE".
std::string with_true_places(std::string log, std::string_view expanded) {
    constexpr std::string_view name = "<kernel>:";
    for (std::size_t at = 0; (at = log.find(name, at)) != std::string::npos; ++at) {
        const std::size_t digits = at + name.size();
        const std::size_t end = log.find(':', digits);
        if (const auto line = parse_count(log.substr(digits, end - digits))) {
            log.replace(at, end - at, origin_of_line(expanded, *line));
        }
    }
    return log;
}

class OpenClDriver : public Driver {
public:
    explicit OpenClDriver(DeviceInfo info)
        : info_(std::move(info)),
          device_(all_devices().at(info_.index).device),
          context_(create("opening the device", clReleaseContext, clCreateContext, nullptr, 1,
                          &device_, nullptr, nullptr)),
          queue_(context_.get(), device_) {}

    // A driver may crash if the process exits under a running kernel.
    ~OpenClDriver() override { clFinish(queue_.untimed().get()); }

    Handle allocate(std::size_t bytes) override { return create_buffer(CL_MEM_READ_WRITE, bytes); }

    Handle slice(const Memory& whole, std::size_t offset, std::size_t bytes) override {
        const cl_buffer_region region{offset, bytes};
        return create("slicing a buffer", clReleaseMemObject, clCreateSubBuffer,
                      mem_of(whole.handle), CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION,
                      &region);
    }

    Handle allocate_pinned(std::size_t bytes) override {
        const Owned<cl_mem> buffer = create_buffer(CL_MEM_ALLOC_HOST_PTR, bytes);
        cl_int code = CL_SUCCESS;
        void* mapped =
            clEnqueueMapBuffer(queue_.untimed().get(), buffer.get(), CL_TRUE,
                               CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, nullptr, nullptr, &code);
        check(code, "pinning host memory");
        return {mapped, [queue = queue_.untimed(), buffer](void* address) {
                    clEnqueueUnmapMemObject(queue.get(), buffer.get(), address, 0, nullptr,
                                            nullptr);
                    clFinish(queue.get());
                }};
    }

    Handle allocate_texture(const TextureFormat& format) override {
        const cl_image_format texel{cl_channel_order(format.channels == 4 ? CL_RGBA : CL_R),
                                    CL_FLOAT};
        const cl_image_desc shape{.image_type = CL_MEM_OBJECT_IMAGE2D,
                                  .image_width = format.width,
                                  .image_height = format.height};
        return create("creating an image", clReleaseMemObject, clCreateImage, context_.get(),
                      CL_MEM_READ_ONLY, &texel, &shape, nullptr);
    }

    void write(const Memory& to, std::size_t offset, std::span<const std::byte> from) override {
        check(queue_.enqueue(clEnqueueWriteBuffer, mem_of(to.handle), CL_TRUE, offset, from.size(),
                             from.data()),
              "an upload");
    }

    void read(const Memory& from, std::size_t offset, std::span<std::byte> to) override {
        check(queue_.enqueue(clEnqueueReadBuffer, mem_of(from.handle), CL_TRUE, offset, to.size(),
                             to.data()),
              "a download");
    }

    void fill(const Memory& memory, std::byte value) override {
        // Drivers store one pattern at a time, so use the widest that divides the size.
        std::array<std::byte, 16> pattern{};
        pattern.fill(value);
        const std::size_t width = std::gcd(memory.bytes, pattern.size());
        check(queue_.enqueue(clEnqueueFillBuffer, mem_of(memory.handle), pattern.data(), width, 0,
                             memory.bytes),
              "a fill");
    }

    void copy(const Memory& from, const Memory& to) override {
        check(queue_.enqueue(clEnqueueCopyBuffer, mem_of(from.handle), mem_of(to.handle), 0, 0,
                             from.bytes),
              "a copy");
    }

    void copy(const Memory& from, const Texture& to) override {
        const std::array<std::size_t, 3> origin{};
        const std::array<std::size_t, 3> region{to.format.width, to.format.height, 1};
        // PoCL 3.1 crashes on a sub-buffer here, so a slice is given as a place in its whole.
        const cl_mem buffer = mem_of(from.handle);
        const auto whole = query<cl_mem>(clGetMemObjectInfo, buffer, CL_MEM_ASSOCIATED_MEMOBJECT);
        const auto offset = query<std::size_t>(clGetMemObjectInfo, buffer, CL_MEM_OFFSET);
        check(queue_.enqueue(clEnqueueCopyBufferToImage, whole != nullptr ? whole : buffer,
                             mem_of(to.handle), offset, origin.data(), region.data()),
              "a copy to an image");
    }

    std::optional<std::string> binary_version() override {
        // Asked for a binary, PoCL compiles every kernel once more, for any size of work-group.
        // A simulator's messages need the source.
        if (info_.platform == "Portable Computing Language" || info_.platform == "Oclgrind") {
            return std::nullopt;
        }
        return join({info_.platform, info_.name, info_.version, info_.driver}, "\n");
    }

    Handle compile(const std::string& text, const std::string& options) override {
        const char* start = text.c_str();
        return built(create("reading a source", clReleaseProgram, clCreateProgramWithSource,
                            context_.get(), 1, &start, nullptr),
                     options);
    }

    std::string binary(const Handle& program) override {
        auto* native = static_cast<cl_program>(program.get());
        std::string bytes(query<std::size_t>(clGetProgramInfo, native, CL_PROGRAM_BINARY_SIZES),
                          '\0');
        char* start = bytes.data();
        check(clGetProgramInfo(native, CL_PROGRAM_BINARIES, sizeof(char*),
                               static_cast<void*>(&start), nullptr),
              "reading a binary");
        return bytes;
    }

    Handle load(const std::string& binary, const std::string& options) override {
        const std::size_t size = binary.size();
        const auto* start = reinterpret_cast<const unsigned char*>(binary.data());
        return built(create("loading a binary", clReleaseProgram, clCreateProgramWithBinary,
                            context_.get(), 1, &device_, &size, &start, nullptr),
                     options);
    }

    std::string assembly(const std::string& text, const std::string& options) override {
        const Handle program = compile(text, options);
        if (info_.compute_capability == 0) {
            throw unsupported("{} shows no assembly; with the CUDA toolkit, --arch 90 shows PTX",
                              info_.platform);
        }
        return std::string(trim(binary(program))) + '\n';  // NVIDIA's binaries are PTX
    }

    Function function(const Handle& program, const std::string& name) override {
        const Owned<cl_kernel> kernel =
            create("finding the kernel " + name, clReleaseKernel, clCreateKernel,
                   static_cast<cl_program>(program.get()), name.c_str());
        return {name, kernel,
                query<std::size_t>(clGetKernelWorkGroupInfo, kernel.get(), device_,
                                   CL_KERNEL_WORK_GROUP_SIZE),
                query<cl_ulong>(clGetKernelWorkGroupInfo, kernel.get(), device_,
                                CL_KERNEL_LOCAL_MEM_SIZE)};
    }

    void launch(const Function& function, std::span<const Argument> arguments, const Range& groups,
                const Range& group) override {
        auto* kernel = static_cast<cl_kernel>(function.handle.get());
        for (cl_uint index = 0; index < arguments.size(); ++index) {
            if (const cl_int code = set_argument(kernel, index, arguments[index]);
                code != CL_SUCCESS) {
                check(code, fmt::format("setting argument {} of {}", index + 1, function.name));
            }
        }
        Range items = groups;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            items.extent[axis] *= group.extent[axis];
        }
        const cl_int code = queue_.enqueue(clEnqueueNDRangeKernel, kernel, 3, nullptr,
                                           items.extent.data(), group.extent.data());
        if (code == CL_SUCCESS) {
            return;
        }
        if (group.size() > function.max_group_size &&
            clFinish(queue_.untimed().get()) == CL_SUCCESS &&
            (code == CL_INVALID_WORK_GROUP_SIZE || code == CL_OUT_OF_RESOURCES)) {
            throw unsupported("{} cannot have a work-group of {} here", function.name,
                              group.size());
        }
        check(code, "launching " + function.name);
    }

    void finish() override { queue_.finish(); }
    double time(const Step& step) override { return queue_.time(step); }
    [[nodiscard]] void* native_queue() const override { return queue_.lend(); }

private:
    Owned<cl_mem> create_buffer(cl_mem_flags flags, std::size_t bytes) {
        return create("allocating " + format_bytes(bytes), clReleaseMemObject, clCreateBuffer,
                      context_.get(), flags, bytes, nullptr);
    }

    Handle built(const Owned<cl_program>& program, const std::string& options) {
        // Nobody reads the log of a good build, and PoCL would count its warnings on standard
        // error.
        const std::string quiet = "-w " + options;
        const cl_int code =
            clBuildProgram(program.get(), 1, &device_, quiet.c_str(), nullptr, nullptr);
        if (code != CL_SUCCESS) {
            throw build_failure(
                error_name(code),
                with_true_places(
                    query_text(clGetProgramBuildInfo, program.get(), device_, CL_PROGRAM_BUILD_LOG),
                    query_text(clGetProgramInfo, program.get(), CL_PROGRAM_SOURCE)));
        }
        return program;
    }

    static cl_int set_argument(cl_kernel kernel, cl_uint index, const Argument& argument) {
        if (const auto* bytes = std::get_if<std::vector<std::byte>>(&argument.value)) {
            return clSetKernelArg(kernel, index, bytes->size(), bytes->data());
        }
        cl_mem memory = mem_of(argument.handle());
        return clSetKernelArg(kernel, index, sizeof(cl_mem), static_cast<void*>(&memory));
    }

    DeviceInfo info_;
    cl_device_id device_;
    Owned<cl_context> context_;
    TimedQueue queue_;
};

}  // namespace

std::unique_ptr<Driver> open(const DeviceInfo& info) {
    return std::make_unique<OpenClDriver>(info);
}

}  // namespace bemap::opencl
