// dynamic_cast and typeid.

#include "trace.h"
#include <typeinfo>

struct Animal { virtual ~Animal() {} };
struct Pet { virtual int age() { return 3; } };
struct Dog : Animal, Pet {};
struct Wolf : Animal {};
struct Secret : Animal, private Pet {};
namespace zoo { template <class, int> struct Cage {}; enum Food { Hay }; }

int main() {
  Dog dog;
  Wolf wolf;
  Secret secret;
  Animal *animals[] = {&dog, &wolf, &secret, nullptr};
  for (Animal *animal : animals)
    SHOW(dynamic_cast<Dog *>(animal) != nullptr), SHOW(dynamic_cast<Pet *>(animal) != nullptr);
  Pet &pet = dog;
  SHOW(dynamic_cast<void *>(&pet) == &dog), SHOW(&dynamic_cast<Animal &>(pet) == animals[0]);
  SHOW(typeid(pet) == typeid(Dog)), SHOW(typeid(*animals[1]) != typeid(Dog)), SHOW(typeid(const int &) == typeid(int));
  printf("%s %s %s %s\n", typeid(pet).name(), typeid(1.0).name(), typeid(const Dog *).name(), typeid(int[3]).name());
  printf("%s %s %s\n", typeid(zoo::Cage<Dog, 2>).name(), typeid(zoo::Hay).name(), typeid(void (*)(int)).name());
}
