void ours_call_the_other(void);
void theirs_call_the_other(void);

int main(void) {
    ours_call_the_other();
    theirs_call_the_other();
}
