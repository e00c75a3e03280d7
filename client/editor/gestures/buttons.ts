/** As a pointer event numbers them. */
export const [MAIN_BUTTON, MIDDLE_BUTTON] = [0, 1];
