void main()
{
#if MASKED
    cut_out();
#endif
}
