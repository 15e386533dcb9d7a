#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

namespace bemap {

/// The content of a file, mapped rather than copied; that of a pipe, read whole. Copies share it.
class MappedFile {
public:
    /// Throws bad_input with the path and the cause.
    explicit MappedFile(std::filesystem::path path);
    /// Content that is in memory already and outlives this, under a name for messages.
    MappedFile(std::filesystem::path name, std::string_view content)
        : path_(std::move(name)), content_(content) {}

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::string_view content() const { return content_; }

private:
    std::filesystem::path path_;
    std::shared_ptr<const void> owner_;
    std::string_view content_;
};

}  // namespace bemap
