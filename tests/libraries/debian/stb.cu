// stb's image writer and reader, which uses SSE2, in the host code of a CUDA file.
// JUDGE: gcc
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

unsigned char file[4096];
int file_size;

void append(void *, void *bytes, int count) {
  memcpy(file + file_size, bytes, count);
  file_size += count;
}

void read_back(const char *format) {
  int width, height, channels, sum = 0;
  unsigned char *pixels = stbi_load_from_memory(file, file_size, &width, &height, &channels, 3);
  for (int index = 0; index < width * height * 3; index++) sum += pixels[index];
  printf("%s: %d bytes, %d by %d, sum %d\n", format, file_size, width, height, sum);
  stbi_image_free(pixels);
  file_size = 0;
}

int main() {
  unsigned char pixels[16 * 16 * 3];
  for (int index = 0; index < 16 * 16 * 3; index++) pixels[index] = index / 3;
  stbi_write_png_to_func(append, nullptr, 16, 16, 3, pixels, 0);
  read_back("png");
  stbi_write_jpg_to_func(append, nullptr, 16, 16, 3, pixels, 90);
  read_back("jpeg");
}
