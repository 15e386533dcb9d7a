#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/base/array.hpp"
#include "common/base/error.hpp"
#include "common/device/device.hpp"
#include "harness/workload/facts.hpp"
#include "harness/workload/reference.hpp"

namespace bemap {

/// What a stage's `prepare` works with. It outlives the step, which may capture it by reference.
class StageContext {
public:
    StageContext(Device& device, Source source, Params params);
    StageContext(const StageContext&) = delete;
    StageContext& operator=(const StageContext&) = delete;

    [[nodiscard]] Device& device() const { return *device_; }

    /// The value of one of the stage's axes.
    [[nodiscard]] std::size_t param(const std::string& axis) const;

    /// Sets a define for the kernels asked for from here on. Each new value costs a build.
    void define(const std::string& name, const std::string& value);
    void define(const std::string& name, std::integral auto value) {
        define(name, std::to_string(value));
    }

    /// Uploads data that kernels only read. It must come back unchanged. It is followed by `zeros`
    /// more elements, for kernels that read whole vectors or tiles past its end.
    template <class T>
    [[nodiscard]] Buffer<T> input(const Array<T>& values, std::size_t zeros = 0) {
        return {add_input(values.template as<std::byte>(), zeros * sizeof(T))};
    }
    template <class T>
    [[nodiscard]] Buffer<T> input(const std::vector<T>& values) {
        return input(Array<T>(std::span(values)));
    }
    [[nodiscard]] Texture input(const Array<float>& texels, const TextureFormat& format);

    /// The next output, in the reference's order: guarded, poisoned before each run, and checked.
    template <class T>
    [[nodiscard]] Buffer<T> output(std::size_t count) {
        return {add_guarded(saturating_product({count, sizeof(T)}), true)};
    }

    /// Working memory: guarded, and poisoned before each run, so the step must set all it reads.
    template <class T>
    [[nodiscard]] Buffer<T> scratch(std::size_t count) {
        return {add_guarded(saturating_product({count, sizeof(T)}), false)};
    }

    /// A function of the stage's kernel file, with its arguments.
    template <class... Args>
    [[nodiscard]] Kernel kernel(const std::string& name, const Args&... arguments) {
        return unbound_kernel(name).with(arguments...);
    }

    /// The stage's kernel file with its defines, for launch code that generates text around it.
    [[nodiscard]] Source& source() { return source_; }

    /// Names a part of the step, whose share of the time is recorded. Phases do not nest.
    [[nodiscard]] Step phase(const std::string& name, Step step);

    /// For outputs kept in a layout of the stage's own: turns them into the reference's. This
    /// counts as download, so it may only move values.
    void restore(std::function<Outputs(const Outputs&)> to_reference_layout) {
        restore_ = std::move(to_reference_layout);
    }

    /// For a stage that stores its data smaller than the workload assumes.
    void declare_cost(const Cost& cost) { cost_ = cost; }

    /// Each source that `kernel` has built.
    [[nodiscard]] const std::vector<Source>& built() const { return built_; }

private:
    friend class PreparedStage;

    struct Input {
        Memory memory;
        Bytes original;
    };
    struct Guarded {
        Memory with_guards;
        Memory memory;
        bool is_output = false;
    };

    Memory add_input(const Bytes& bytes, std::size_t zeros);
    Memory add_guarded(std::size_t bytes, bool is_output);
    Kernel unbound_kernel(const std::string& name);

    static constexpr std::size_t guard_bytes = 4096;

    Device* device_;
    Source source_;
    Params params_;
    std::vector<Input> inputs_;
    std::vector<Guarded> guarded_;
    std::vector<Function> functions_;
    std::function<Outputs(const Outputs&)> restore_;
    std::optional<Cost> cost_;
    bool has_phases_ = false;
    std::map<std::string, double>* phase_ms_ = nullptr;  // set while phases are being timed
    std::vector<Source> built_;
    std::size_t texture_bytes_ = 0;
    double upload_ms_ = 0;
};

}  // namespace bemap
