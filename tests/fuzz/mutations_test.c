/* Runs the targets without libFuzzer: on their seeds, on seeded changes to them, and on each
 * finding kept as cases/TARGET.WHAT_IT_WAS. */
#include "targets.h"

#include "systems.h"

enum { MUTATIONS = 100 };

TEST(each_seed_is_accepted_and_no_change_to_it_does_harm)
{
    PawlRandom random = {1};
    const Target *target = NULL;
    for (size_t i = 0; (target = target_at(i)); i++) {
        PawlBuffer seed = {0};
        target_seed(target, &seed);
        if (!target->run(seed.data, seed.size)) {
            fail_msg("the seed of %s is refused", target->name);
        }
        int refused = 0;
        for (int round = 0; round < MUTATIONS; round++) {
            uint8_t *byte = (uint8_t *)seed.data + pawl_random_below(&random, (uint32_t)seed.size);
            uint8_t bit = (uint8_t)(1 << pawl_random_below(&random, 8));
            *byte ^= bit;
            refused += !target->run(seed.data, seed.size);
            *byte ^= bit;
            PawlBuffer changed = {0};
            if (mutate_json(seed.data, seed.size, &random, &changed)) {
                refused += !target->run(changed.data, changed.size);
            }
            pawl_buffer_free(&changed);
        }
        if (!refused) {
            fail_msg("no change to the seed of %s is refused", target->name);
        }
        pawl_buffer_free(&seed);
    }
}

TEST(no_kept_finding_does_harm)
{
    const Target *target = NULL;
    for (size_t i = 0; (target = target_at(i)); i++) {
        PawlFolderList found = find_files(source_path("tests/fuzz/cases").text,
                                          pawl_path("%s.", target->name).text, "");
        for (size_t k = 0; k < found.count; k++) {
            PawlBuffer bytes = {0};
            assert_true(pawl_file_read(found.items[k], &bytes, NULL));
            target->run(bytes.data, bytes.size);
            pawl_buffer_free(&bytes);
        }
        pawl_folder_list_free(&found);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_seed_is_accepted_and_no_change_to_it_does_harm),
        cmocka_unit_test(no_kept_finding_does_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
