#pragma once

#include <optional>

#include "common/device/device.hpp"
#include "common/device/sensors.hpp"

namespace bemap {

/// The kernels of roof.cl in one shape.
class RoofKernels {
public:
    /// A GPU's item moves `depth` words, and a CPU's item walks `depth` streams.
    RoofKernels(Device& device, std::size_t depth);

    /// Sizes are multiples of a mebibyte.
    [[nodiscard]] Step read(const Memory& from) const;
    [[nodiscard]] Step copy(const Memory& from, const Memory& to) const;
    /// Reads so that nothing else stays in the caches.
    [[nodiscard]] Step displace(const Memory& ballast) const;

    struct Arithmetic {
        Step step;
        double flops;
    };
    [[nodiscard]] Arithmetic multiply_add() const;
    [[nodiscard]] Step nothing() const;

private:
    [[nodiscard]] Step over_bytes(const Kernel& kernel, std::size_t bytes) const;

    Device* device_;
    std::size_t words_;
    Program program_;
    Memory sink_;
};

/// A device with the means to measure on it.
class Testbed {
public:
    explicit Testbed(Device& device) : device_(&device) {}

    [[nodiscard]] Device& device() const { return *device_; }
    [[nodiscard]] const Sensors& sensors();

    /// Zeros, several times the size of the device's caches.
    [[nodiscard]] const Memory& ballast();

    /// Enqueues reading the ballast. Writing would leave dirty lines for the next step to pay for.
    void evict();

private:
    Device* device_;
    std::optional<Sensors> sensors_;
    Memory ballast_;
    Step evict_;
};

}  // namespace bemap
