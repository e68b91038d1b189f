"""Every example, by name."""

from . import definiteness_examples, fusion_examples, lmmse_examples, matrix_normal_examples

EXAMPLES = {
    example.name: example
    for module in (fusion_examples, lmmse_examples, matrix_normal_examples, definiteness_examples)
    for example in module.EXAMPLES
}
