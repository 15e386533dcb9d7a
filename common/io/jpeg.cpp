#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>

// These two need <cstdio> first, and each other in this order.
#include <jpeglib.h>

#include <jerror.h>

#include "common/io/image_codecs.hpp"
#include "common/platform/system.hpp"

namespace bemap {
namespace {

/// Owns libjpeg's state for one file, and turns its long jumps into exceptions.
class JpegSession {
public:
    JpegSession() {
        jpeg.err = jpeg_std_error(&errors_);
        jpeg.client_data = this;
        errors_.error_exit = on_error;
        errors_.emit_message = on_message;
        run([&] { jpeg_create_decompress(&jpeg); });
        jpeg.progress = &progress_;
    }
    JpegSession(const JpegSession&) = delete;
    JpegSession& operator=(const JpegSession&) = delete;
    ~JpegSession() { jpeg_destroy_decompress(&jpeg); }

    /// `calls` must own nothing, since a jump out of it runs no destructors.
    void run(const std::function<void()>& calls) {
        if (setjmp(jump_) != 0) {
            throw last_error();
        }
        calls();
    }

    jpeg_decompress_struct jpeg{};

private:
    /// A scan of a few bytes can cost a pass over the whole image. Encoders write about ten.
    static constexpr int most_scans = 500;

    static void on_error(j_common_ptr common) {
        std::longjmp(static_cast<JpegSession*>(common->client_data)->jump_, 1);
    }

    /// libjpeg only warns of lost data, and makes up gray pixels in its place. Its other warnings
    /// are about quirks of cameras and editors that lose nothing.
    static void on_message(j_common_ptr common, int /*level*/) {
        constexpr std::array lost_data = {JWRN_JPEG_EOF,       JWRN_HIT_MARKER,
                                          JWRN_MUST_RESYNC,    JWRN_HUFF_BAD_CODE,
                                          JWRN_ARITH_BAD_CODE, JWRN_BOGUS_PROGRESSION};
        if (std::ranges::count(lost_data, common->err->msg_code) != 0) {
            on_error(common);
        }
    }

    static void on_progress(j_common_ptr common) {
        if (reinterpret_cast<j_decompress_ptr>(common)->input_scan_number > most_scans) {
            on_error(common);
        }
    }

    Error last_error() {
        if (jpeg.input_scan_number > most_scans) {
            return bad_input("the JPEG file has more than the limit of {:d} scans", most_scans);
        }
        if (errors_.msg_code == JWRN_JPEG_EOF) {
            return image_cut_off();
        }
        std::array<char, JMSG_LENGTH_MAX> message{};
        errors_.format_message(reinterpret_cast<j_common_ptr>(&jpeg), message.data());
        return bad_input("cannot decode the JPEG file: {}", message.data());
    }

    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{.progress_monitor = on_progress};
    std::jmp_buf jump_{};
};

/// Adobe's programs, which wrote nearly all such files, store each ink inverted.
Image rgb_from_cmyk(const Image& cmyk, bool inverted) {
    Image rgb = make_image(cmyk.width, cmyk.height, 3);
    const auto light = [&](std::size_t index) {
        return inverted ? cmyk.samples[index] : 255 - cmyk.samples[index];
    };
    for (std::size_t pixel = 0; pixel < rgb.pixels(); ++pixel) {
        for (std::size_t ink = 0; ink < 3; ++ink) {
            rgb.samples[3 * pixel + ink] =
                (light(4 * pixel + ink) * light(4 * pixel + 3) + 127) / 255;
        }
    }
    return rgb;
}

}  // namespace

bool is_jpeg(std::string_view content) {
    return content.starts_with("\xff\xd8");
}

Image decode_jpeg(std::string_view content, const AdmitImage& admit) {
    JpegSession session;
    jpeg_decompress_struct& jpeg = session.jpeg;
    bool in_scans = false;
    session.run([&] {
        jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(content.data()), content.size());
        jpeg_read_header(&jpeg, TRUE);
        in_scans = jpeg_has_multiple_scans(&jpeg) != 0;
    });
    const auto components = static_cast<std::size_t>(jpeg.num_components);
    if (jpeg.out_color_space == JCS_UNKNOWN) {
        throw bad_input("a JPEG file of {} components is not gray, color or CMYK", components);
    }

    const Image header{jpeg.image_width, jpeg.image_height, std::min<std::size_t>(components, 3)};
    admit(header);
    if (in_scans) {  // libjpeg then keeps the coefficients of the whole image
        require_host_memory(header.pixels() * components * (1 + sizeof(JCOEF)));
    }

    Image image = make_image(header.width, header.height, components);
    session.run([&] {
        jpeg_start_decompress(&jpeg);
        while (jpeg.output_scanline < jpeg.output_height) {
            JSAMPROW row = &image.samples[jpeg.output_scanline * image.row_bytes()];
            jpeg_read_scanlines(&jpeg, &row, 1);
        }
        jpeg_finish_decompress(&jpeg);
    });
    return components == 4 ? rgb_from_cmyk(image, jpeg.saw_Adobe_marker != 0) : image;
}

}  // namespace bemap
